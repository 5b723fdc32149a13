"""Makes simcord's preview page behave like a live Discord channel.

By itself, the page shows one channel, changes only when it is used, and its time stands still.
Changing that takes simcord's private attributes, which is why pyproject.toml pins its version.
"""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import simcord
from aiohttp import web
from simcord.preview import Preview
from simcord.preview._markdown import _FIELD_POLICIES

from bot.app.demo_time import DemoTime

_TICK_SECONDS = 0.25
_TICKS_TO_LOAD = 3
_PICTURES_KEPT = 20
_PRESSES = ("click", "select", "modal_submit")
_HINT = "To run a command here, type `/`, choose it from the list, and then fill in its options."
_NOTHING_AHEAD = "Nothing is planned, so there is nothing to skip to."
# The page draws a message again to open its menu. Without this style, the message's picture
# shrinks until it has loaded, so the menu jumps off the screen and is closed again.
_EXTRA_STYLE = ".media-lightbox-trigger:has(> .embed-image) { width: 100%; }"


class LivePage:
    def __init__(
        self,
        env: simcord.Env,
        preview: Preview,
        channels: list[simcord.ChannelHandle],
        time: DemoTime,
    ) -> None:
        """Takes over a preview that has not been entered yet."""
        self._env = env
        self._preview = preview
        self._channels_by_id = {channel.id: channel for channel in channels}
        self._channels_by_name = {f"#{channel.name}": channel for channel in channels}
        self._time = time
        # simcord refuses to begin an action while another is under way.
        self._lock = asyncio.Lock()
        # Both are keyed by the id of a page, and are explained in `_follow_newest`.
        self._newest: dict[str, object] = {}
        self._ticks_left: dict[str, int] = {}
        self._original_action = preview._action
        preview._action = self._act_in_turn  # type: ignore[method-assign]
        self._serve_replaced_pictures()
        self._serve_extra_style()
        _show_names_in_embeds()

    async def keep_up(self) -> None:
        """Moves the simulated time on and redraws the page, until it is cancelled."""
        requests_seen = None
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            # Catching up on a long stretch of time can time out. The next tick carries on.
            with suppress(TimeoutError):
                async with self._lock:
                    await self._time.catch_up()
                    requests = len(self._env.http_requests)
                    has_scrolled = self._follow_newest()
                    # Redrawing is slow, so it is done only when something may have changed.
                    if has_scrolled or requests != requests_seen:
                        requests_seen = requests
                        self._time.save()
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

    def _serve_extra_style(self) -> None:
        server: Any = self._preview._server
        serve_file = server._static

        async def serve_with_style(request: web.Request) -> web.Response:
            response: web.Response = await serve_file(request)
            if request.path == "/preview.css":
                response.text = f"{response.text}{_EXTRA_STYLE}"
            return response

        server._static = serve_with_style

    async def _act_in_turn(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """Passes an action on to simcord. As in Discord, the page may be slightly out of date."""
        async with self._lock:
            page = self._preview._get_page(context_id)
            target = page.target_id
            # simcord acts in the preview's channel, but each page may be showing another.
            self._preview.channel = self._channels_by_id[page.channel_id]
            result = await self._original_action(
                context_id, {**body, "published_revision": page.revision}
            )
            if body.get("kind") in _PRESSES:
                # simcord scrolls after a press, which would take the buttons out of sight.
                _scroll_to(page, target)
                await self._preview.refresh()
            elif body.get("kind") == "send_message":
                await self._answer_chat(page)
            return result

    async def _answer_chat(self, page: Any) -> None:
        """Acts on the newest message if it is `skip`, a channel's name, or a command as text."""
        channel = self._channels_by_id[page.channel_id]
        message = channel.last_message
        if message is None:
            return
        text = message.content.strip().lower()
        if text.startswith("/"):
            await self._say(channel, _HINT)
        elif text == "skip":
            await self._skip_ahead(channel)
        elif text in self._channels_by_name:
            self._env.backend.delete_message(channel.id, message.id)
            await self._go_to(page, self._channels_by_name[text])

    async def _go_to(self, page: Any, channel: simcord.ChannelHandle) -> None:
        page.channel_id = channel.id
        # A page that is opened or reloaded later starts in the preview's channel.
        self._preview.channel = channel
        self._newest.pop(page.id, None)
        _scroll_to(page, None)
        await self._preview.refresh()

    async def _skip_ahead(self, channel: simcord.ChannelHandle) -> None:
        if (moment := await self._time.next_moment()) is None:
            await self._say(channel, _NOTHING_AHEAD)
            return
        await self._say(channel, f"The demo skips ahead to <t:{moment:.0f}:F>.")
        self._time.skip_to(moment)

    async def _say(self, channel: simcord.ChannelHandle, text: str) -> None:
        with self._env.time_context():
            await self._env.bot.get_partial_messageable(channel.id).send(text)

    def _follow_newest(self) -> bool:
        """Scrolls each page to its newest message. Returns whether any page must be redrawn.

        A page scrolls only when its target changes, and a message grows as its picture loads.
        So when the newest message changes, the page's target is cleared, and is set again after
        a few ticks.
        """
        has_changed = False
        for page in self._preview._pages.values():
            messages = self._channels_by_id[page.channel_id].history(viewer=page.viewer)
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


def _show_names_in_embeds() -> None:
    """Has an embed show channels and roles by name, as Discord does. simcord shows their ids."""
    for part in ("embed_description", "embed_field_value"):
        _FIELD_POLICIES[part]["mentions"] = True
