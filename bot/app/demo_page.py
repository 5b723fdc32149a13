"""Makes simcord's page behave like a live channel. It reaches inside, so the version is pinned."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import simcord
from simcord.preview import Preview

_TICK = 0.25  # seconds
_TICKS_TO_LOAD = 3
_PICTURES_KEPT = 20
_PRESSES = ("click", "select", "modal_submit")
_HINT = "To run a command here, type `/`, choose it from the list, and then fill in its options."
_NOTHING_AHEAD = "Nothing is planned, so there is nothing to skip to. Try `/tournament`."

NextMoment = Callable[[], Awaitable[float | None]]
"""The Unix time at which the bot next does something by itself."""


class LivePage:
    def __init__(
        self,
        env: simcord.Env,
        preview: Preview,
        channel: simcord.ChannelHandle,
        next_moment: NextMoment,
    ) -> None:
        self._env, self._preview, self._channel = env, preview, channel
        self._next_moment, self._skipped = next_moment, 0.0
        self._lock = asyncio.Lock()  # simcord does one thing at a time, and refuses a second
        self._newest: dict[str, object] = {}  # what each page was last taken to
        self._ticks_left: dict[str, int] = {}
        self._act = preview._action
        preview._action = self._act_in_turn  # type: ignore[method-assign]
        self._serve_replaced_pictures()

    async def keep_up(self) -> None:
        """The simulated clock stands still by itself, and the page only changes when it is used."""
        requests_seen = None
        while True:
            await asyncio.sleep(_TICK)
            with suppress(TimeoutError):  # after a long sleep, it catches up in stages
                async with self._lock:
                    await catch_up(self._env, self._skipped)
                    await self._answer_chat()
                    requests, scrolled = len(self._env.http_requests), self._follow_newest()
                    if scrolled or requests != requests_seen:  # drawing the page again is costly
                        requests_seen = requests
                        await self._preview.refresh()

    def _serve_replaced_pictures(self) -> None:
        """For a while. A page that is a moment behind would call its picture unavailable."""
        preview: Any = self._preview
        drop_unused = preview._reconcile_assets

        def drop_older(page: Any) -> None:
            page.referenced_assets.update(list(page.assets)[-_PICTURES_KEPT:])
            drop_unused(page)

        preview._reconcile_assets, preview._authorize_attachment_source = (
            drop_older,
            lambda *_: None,
        )

    async def _act_in_turn(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """Like Discord, it takes a press on a page that is a moment out of date."""
        async with self._lock:
            page = self._preview._get_page(context_id)
            target = page.target_id
            result = await self._act(context_id, {**body, "published_revision": page.revision})
            if body.get("kind") in _PRESSES:  # which would scroll the buttons out of sight
                page.target_id, page.window_end_id = target, None
                await self._preview.refresh()
            return result

    async def _answer_chat(self) -> None:
        for message in self._channel.history()[-1:]:
            if message.content.startswith("/"):
                await self._say(_HINT)
            elif message.content.strip().lower() == "skip":
                await self._skip_ahead()

    async def _skip_ahead(self) -> None:
        if (moment := await self._next_moment()) is None:
            await self._say(_NOTHING_AHEAD)
            return
        await self._say(f"The demo skips ahead to <t:{moment:.0f}:F>.")
        self._skipped += max(0, moment - self._env.now().timestamp())

    async def _say(self, text: str) -> None:
        with self._env.time_context():
            await self._env.bot.get_partial_messageable(self._channel.id).send(text)

    def _follow_newest(self) -> bool:
        """True if a page must be drawn again.

        A page scrolls only when its target changes, and a seat grows as its picture loads. So a
        page first has no target, and gets the newest message a moment later.
        """
        has_changed = False
        for page in self._preview._pages.values():
            for message in self._channel.history(viewer=page.viewer)[-1:]:
                newest = page.viewer.id, message.id, message.edited_at
                if page.id in self._ticks_left:
                    self._ticks_left[page.id] -= 1
                    if not self._ticks_left[page.id]:
                        del self._ticks_left[page.id]
                        page.target_id, page.window_end_id, has_changed = message.id, None, True
                elif self._newest.get(page.id) != newest:
                    self._newest[page.id], self._ticks_left[page.id] = newest, _TICKS_TO_LOAD
                    page.target_id, page.window_end_id, has_changed = None, None, True
        return has_changed


async def catch_up(env: simcord.Env, skipped: float = 0) -> None:
    await env.advance_time(max(0, (datetime.now(UTC) - env.now()).total_seconds() + skipped))
