from bot.cli import main
from tests.support.records import query


async def test_a_hand_matches_the_commitment_before_it_and_deals_again(room, ann, capsys):
    promised = (await ann.slash("poker", card="3")).embed.footer.text.split()[-1]
    await room.restart()
    hand = await ann.slash("poker", card="12")
    proof = await ann.slash("verify")
    assert proof.private and proof.embed.title == "Hand 2" and "Hand 2 ·" in hand.text
    assert f"Commitment: `{promised}`" in proof.text
    assert f"`{hand.message.interaction_metadata.id}`" in proof.text

    main(proof.embed.fields[-2].value.strip("`").split()[1:])
    commitment, mine, house, *_, result = capsys.readouterr().out.splitlines()
    assert commitment.endswith(promised) and result == hand.embed.title
    assert f"You: `{mine.removeprefix('Your five cards are ')}`" in hand.text
    assert f"House: `{house.removeprefix('My five cards are ')}`" in hand.text

    [(secret,)] = query(room.path, "SELECT seed FROM players")
    assert secret.hex() not in str(room.env.http_requests)


async def test_only_this_servers_hands_can_be_verified(room, ann, bob):
    await ann.slash("poker", card="3")
    await ann.direct("poker", card="3")
    assert "Seed" in (await bob.slash("verify", hand=1)).text
    stranger = room.elsewhere().join("Cy")
    for ask, number in ((stranger.slash, 1), (bob.slash, 2), (bob.direct, 2), (bob.slash, 3)):
        assert f"no finished hand {number}" in (await ask("verify", hand=number)).text
    assert "not finished a hand" in (await bob.slash("verify")).text


async def test_a_proof_shows_the_cards_their_owner_and_where_the_program_is(room, ann, bob):
    dealt = await ann.slash("draw")
    end = await ann.press(await ann.press(dealt, 4), "Draw")
    proof = await bob.slash("verify", hand=1)
    assert proof.cards("Ann was dealt") == dealt.cards("You") and "Ask the bot's host" in proof.text
    assert (proof.cards("ended with"), proof.cards("House")) == (
        end.cards("You:"),
        end.cards("House"),
    )
    await room.restart(source_url="https://example.org/pokerbot")
    assert "<https://example.org/pokerbot>" in (await ann.slash("verify")).text
