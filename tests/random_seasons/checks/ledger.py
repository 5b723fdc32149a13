"""Works out what each player put into a hand and took out, without using the bot's own pots."""

import json

from bot.poker.holdem.betting import Kind, Street


class Ledger:
    """Each list is by player, from the button's left."""

    def __init__(self, stored, event, number):
        """The blinds and the ante are those that are stored with the hand."""
        row = stored.row("SELECT * FROM holdem_hands WHERE event = ? AND number = ?", event, number)
        self.hand, self.entries = stored.hand(event, number), json.loads(row["entries"])
        self.before = json.loads(row["stacks"])
        self.after = row["finishing_stacks"] and json.loads(row["finishing_stacks"])
        self.small_blind, self.big_blind = row["small_blind"], row["big_blind"]
        self.ante, self._has_small_blind = row["ante"], row["has_small_blind"]

    @property
    def big_blinds_payer(self):
        return 1 if self._has_small_blind and len(self.entries) > 2 else 0

    @property
    def still_in(self):
        folded = {each.player for each in self.hand.betting.actions if each.kind is Kind.FOLD}
        return [player for player in range(len(self.entries)) if player not in folded]

    def bets(self):
        """These include the blinds, and leave out the ante and whatever nobody matched."""
        by_street = {street: [0] * len(self.entries) for street in Street}
        blinds, payer = by_street[Street.PREFLOP], self.big_blinds_payer
        blinds[payer] = min(self.big_blind, self.before[payer])
        if self._has_small_blind:
            blinds[1 - payer] = min(self.small_blind, self.before[1 - payer])
        for action in self.hand.betting.actions:
            if action.kind is Kind.CALL:
                by_street[action.street][action.player] += action.amount
            elif action.kind in (Kind.BET, Kind.RAISE):
                by_street[action.street][action.player] = action.amount
        totals = [sum(theirs) for theirs in zip(*by_street.values(), strict=True)]
        matched = sorted(totals)[-2]
        return [min(total, matched) for total in totals]

    def winnings(self):
        """These are what the stacks after the hand hold, beyond what their players kept back."""
        paid = self.bets()
        paid[self.big_blinds_payer] += self.ante
        stacks = zip(self.before, paid, self.after, strict=True)
        return [after - (before - put_in) for before, put_in, after in stacks]

    def knockouts(self):
        """An entry is listed once for each player whose last chips it won, or shared."""
        bets, strengths, winners = self.bets(), self.hand.strengths, []
        for loser in (player for player in self.still_in if not self.after[player]):
            rivals = [player for player in self.still_in if bets[player] >= bets[loser]]
            best = max(strengths[player] for player in rivals)
            winners += [self.entries[player] for player in rivals if strengths[player] == best]
        return winners
