"""Holds the words and buttons that differ between the forms of play.

The table looks the same in every form. For anything around it, such as the lobby or the results,
the other views ask a `FormView`, and never check which form it is. `catalog.py` picks the class:

    FormView            has what all forms share
        DropInView      is for a table where people come and go
        KnockoutView    has places and points
            SitAndGoView    is for a game at one table
            TournamentView  is for a tournament

The sentences that name a form are in `words.py`.
"""
