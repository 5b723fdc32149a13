"""What the players of a match are told when it cannot be loaded."""

from bot.chat.live.scene import Scene, View
from bot.chat.reply import Reply

NOTICE = Reply(
    text="Sorry, I cannot read what is stored of this game, so I have set it aside. "
    "Nothing has been deleted, and you can start another."
)

_LAST_PAGE = 100  # later than any game's, so that the notice is a new message, which gets seen

SCENE = Scene(
    View(lambda: NOTICE, unasked=True, is_final=True),
    lambda user_id, watching: View(lambda: NOTICE, is_final=True),
    page=_LAST_PAGE,
    recap="This game has been set aside.",
)
