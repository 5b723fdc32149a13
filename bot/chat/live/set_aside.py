"""What the players of a match are told when the match cannot be loaded."""

from bot.chat.live.scene import Scene, View
from bot.chat.reply import Reply

NOTICE = Reply(
    text="Sorry, I cannot read what is stored of this game, so I have set it aside. "
    "Nothing has been deleted, and you can start another."
)

# This page is later than any game's, so the notice is posted as a new message that people will see.
_LAST_PAGE = 100

SCENE = Scene(
    public=View(lambda: NOTICE, unasked=True, is_final=True),
    private=lambda user_id, watching: View(lambda: NOTICE, is_final=True),
    page=_LAST_PAGE,
    recap="This game has been set aside.",
)
