"""What the players of a match are told when the match cannot be loaded."""

from bot.chat.live.scene import Scene, View
from bot.chat.reply import Reply
from bot.poker.language import say

# This page is later than any game's, so the notice is posted as a new message that people will see.
_LAST_PAGE = 100


def notice() -> Reply:
    text = say(
        "Sorry, I cannot read what is stored of this game, so I have set it aside. "
        "Nothing has been deleted, and you can start another."
    )
    return Reply(text=text)


# A view is written again only if it is a new object, so every scene shares this one.
_PUBLIC_VIEW = View(notice, unasked=True, is_final=True)


def scene() -> Scene:
    return Scene(
        public=_PUBLIC_VIEW,
        private=lambda user_id, watching: View(notice, is_final=True),
        page=_LAST_PAGE,
        recap=say("This game has been set aside."),
    )
