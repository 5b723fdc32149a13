"""Makes simcord's preview page behave like a live Discord channel.

By itself, the page changes only when it is used, and its time stands still. Changing that takes
simcord's private attributes, which is why pyproject.toml pins simcord's version.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import simcord
from simcord.preview import Preview

_TICK_SECONDS = 0.25
_TICKS_TO_LOAD = 3
_PICTURES_KEPT = 20
_PRESSES = ("click", "select", "modal_submit")
_HINT = "To run a command here, type `/`, choose it from the list, and then fill in its options."
_NOTHING_AHEAD = "Nothing is planned, so there is nothing to skip to. Try `/tournament`."

# Such a function returns the Unix time at which the bot will next do something by itself.
NextMoment = Callable[[], Awaitable[float | None]]


class LivePage:
    def __init__(
        self,
        env: simcord.Env,
        preview: Preview,
        channel: simcord.ChannelHandle,
        next_moment: NextMoment,
    ) -> None:
        self._env = env
        self._preview = preview
        self._channel = channel
        self._next_moment = next_moment
        self._seconds_skipped = 0.0
        # simcord refuses to begin an action while another is under way.
        self._lock = asyncio.Lock()
        # Both are keyed by the id of a page, and are explained in `_follow_newest`.
        self._newest: dict[str, object] = {}
        self._ticks_left: dict[str, int] = {}
        self._original_action = preview._action
        preview._action = self._act_in_turn  # type: ignore[method-assign]
        self._serve_replaced_pictures()

    async def keep_up(self) -> None:
        """Moves the simulated time on and redraws the page, until it is cancelled."""
        requests_seen = None
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            # Catching up on a long stretch of time can time out. The next tick carries on.
            with suppress(TimeoutError):
                async with self._lock:
                    await catch_up(self._env, self._seconds_skipped)
                    await self._answer_chat()
                    requests = len(self._env.http_requests)
                    has_scrolled = self._follow_newest()
                    # Redrawing is slow, so it is done only when something may have changed.
                    if has_scrolled or requests != requests_seen:
                        requests_seen = requests
                        await self._preview.refresh()

    def _serve_replaced_pictures(self) -> None:
        """Keeps the latest pictures available after their messages have been edited.

        A page that is a moment behind still asks for the old picture, and would show an error.
        """
        preview: Any = self._preview
        drop_unused = preview._reconcile_assets

        def drop_older(page: Any) -> None:
            page.referenced_assets.update(list(page.assets)[-_PICTURES_KEPT:])
            drop_unused(page)

        preview._reconcile_assets = drop_older
        preview._authorize_attachment_source = lambda *_: None

    async def _act_in_turn(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """Passes an action on to simcord. As in Discord, the page may be slightly out of date."""
        async with self._lock:
            page = self._preview._get_page(context_id)
            target = page.target_id
            result = await self._original_action(
                context_id, {**body, "published_revision": page.revision}
            )
            if body.get("kind") in _PRESSES:
                # simcord scrolls after a press, which would take the buttons out of sight.
                _scroll_to(page, target)
                await self._preview.refresh()
            return result

    async def _answer_chat(self) -> None:
        """Answers the newest message if it is `skip`, or a command that was sent as plain text."""
        messages = self._channel.history()
        if not messages:
            return
        text = messages[-1].content
        if text.startswith("/"):
            await self._say(_HINT)
        elif text.strip().lower() == "skip":
            await self._skip_ahead()

    async def _skip_ahead(self) -> None:
        if (moment := await self._next_moment()) is None:
            await self._say(_NOTHING_AHEAD)
            return
        await self._say(f"The demo skips ahead to <t:{moment:.0f}:F>.")
        self._seconds_skipped += max(0, moment - self._env.now().timestamp())

    async def _say(self, text: str) -> None:
        with self._env.time_context():
            await self._env.bot.get_partial_messageable(self._channel.id).send(text)

    def _follow_newest(self) -> bool:
        """Scrolls each page to its newest message. Returns whether any page must be redrawn.

        A page scrolls only when its target changes, and a message grows as its picture loads.
        So when the newest message changes, the page's target is cleared, and is set again after
        a few ticks.
        """
        has_changed = False
        for page in self._preview._pages.values():
            messages = self._channel.history(viewer=page.viewer)
            if not messages:
                continue
            message = messages[-1]
            newest = page.viewer.id, message.id, message.edited_at
            if page.id in self._ticks_left:
                self._ticks_left[page.id] -= 1
                if self._ticks_left[page.id] == 0:
                    del self._ticks_left[page.id]
                    _scroll_to(page, message.id)
                    has_changed = True
            elif self._newest.get(page.id) != newest:
                self._newest[page.id] = newest
                self._ticks_left[page.id] = _TICKS_TO_LOAD
                _scroll_to(page, None)
                has_changed = True
        return has_changed


def _scroll_to(page: Any, message_id: int | None) -> None:
    page.target_id = message_id
    page.window_end_id = None


async def catch_up(env: simcord.Env, seconds_skipped: float = 0) -> None:
    """Moves the simulated time on to the real time, plus the time that the demo has skipped."""
    seconds_behind = (datetime.now(UTC) - env.now()).total_seconds() + seconds_skipped
    await env.advance_time(max(0, seconds_behind))
