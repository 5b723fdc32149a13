"""What members do on the stand-in: type a command, press a button, use a menu or send a modal.

Each action returns a `Reply` once the bot has answered in full. It raises TimeoutError if that
takes more than `wait` seconds. With `admin`, the member has every permission.
"""

import asyncio

from discord import AppCommandOptionType as OptionType
from discord import ComponentType, InteractionType

from tests.support.standin.gateway import Gateway
from tests.support.standin.shapes import APP, CHANNEL, GUILD, Reply, member, role, uid, user

_USER_MENU = ComponentType.user_select.value
_ROLE_MENU = ComponentType.role_select.value
_CHANNEL_MENU = ComponentType.channel_select.value


class StandIn(Gateway):
    def __init__(self, strict=False):
        super().__init__(strict)
        # People report that a modal cannot be sent once the message that opened it has gone.
        self.modals_die = True
        self.on_interaction = lambda reply, data: None
        # These are the ids of the roles that anyone may mention.
        self.mentionable = set()
        # This maps a member to the language of their app, if that is not English.
        self.locales = {}

    async def slash(
        self,
        command,
        who=1,
        *,
        name=None,
        guild=GUILD,
        channel=CHANNEL,
        admin=False,
        typing=None,
        wait=5,
        **values,
    ):
        """Runs a command. If `typing` names an option, asks for that option's suggestions instead.

        `name` is the member's own name. Write `name_` for a command's option called `name`.
        """
        top, *subcommand = command.split()
        declared = next((each for each in self.commands if each["name"] == top), None)
        if declared is None:
            raise LookupError(f"/{top} is not registered")
        if subcommand:
            declared = next(each for each in declared["options"] if each["name"] == subcommand[0])
        options, resolved = self._fill_in_options(declared, values, typing)
        if subcommand:
            options = [{"name": subcommand[0], "type": 1, "options": options}]
        data = {"id": "1", "name": top, "type": 1, "options": options, "resolved": resolved}
        kind = InteractionType.autocomplete if typing else InteractionType.application_command
        return await self._interact(kind, data, member(who, name, admin), guild, channel, wait)

    async def press(self, reply, label, who=1, *, admin=False, wait=5):
        """Presses the button with this label, or else the first whose label contains it."""
        alike = [each for each in reply.controls if label.lower() in each.get("label", "").lower()]
        button = next((each for each in alike if each["label"] == label), alike[0])
        return await self._use_control(reply, button, {}, member(who, admin=admin), wait)

    async def choose(self, reply, label, who=1, *, admin=False, wait=5):
        """Chooses the first option, in any of the message's menus, whose label contains this."""
        menu, option = next(
            (menu, option)
            for menu in reply.controls
            for option in menu.get("options", [])
            if label.lower() in option["label"].lower()
        )
        chosen = {"values": [option["value"]]}
        return await self._use_control(reply, menu, chosen, member(who, admin=admin), wait)

    async def pick(self, reply, number, who=1, *, admin=False, wait=5):
        """Picks a member, a role or a channel from the menu that lists those of the server."""
        kinds = _USER_MENU, _ROLE_MENU, _CHANNEL_MENU
        [menu] = [each for each in reply.controls if each["type"] in kinds]
        picked = {"values": [str(number)], "resolved": {}}
        if menu["type"] == _USER_MENU:
            user_id = str(uid(number))
            picked = {"values": [user_id], "resolved": {"users": {user_id: user(number)}}}
        elif menu["type"] == _ROLE_MENU:
            picked["resolved"] = {"roles": {str(number): self._role(number)}}
        return await self._use_control(reply, menu, picked, member(who, admin=admin), wait)

    async def submit(self, modal, text, who=1, *, admin=False, wait=5):
        """Types the text into every box of a modal, and sends the modal."""
        if modal.on and modal.on.message_id not in self.messages and self.modals_die:
            raise TimeoutError("the message that opened the modal has gone")
        data = {
            "custom_id": modal.data["custom_id"],
            "components": [_type_into(part, text) for part in modal.data["components"]],
        }
        kind = InteractionType.modal_submit
        sender = member(who, admin=admin)
        return await self._interact(kind, data, sender, modal.guild, modal.channel, wait, modal.on)

    def _fill_in_options(self, command, values, typing):
        """Returns the options as Discord sends them, and the members, roles and channels named."""
        types = {each["name"]: OptionType(each["type"]) for each in command.get("options", [])}
        options = []
        resolved = {"users": {}, "members": {}, "roles": {}, "channels": {}}
        for keyword, value in values.items():
            name = keyword.removesuffix("_")
            option = {"name": name, "type": types[name].value, "value": value}
            if types[name] is OptionType.user:
                option["value"] = user_id = str(uid(value))
                resolved["users"][user_id] = user(value)
                resolved["members"][user_id] = member(value)
            elif types[name] is OptionType.role:
                option["value"] = str(value)
                resolved["roles"][str(value)] = self._role(value)
            elif types[name] is OptionType.channel:
                option["value"] = str(value)
                about = {"id": str(value), "type": 0, "name": "other", "permissions": "0"}
                resolved["channels"][str(value)] = about
            if name == typing:
                option["focused"] = True
            options.append(option)
        return options, resolved

    def _role(self, role_id):
        return role(role_id, mentionable=role_id in self.mentionable)

    def _note_choice(self, message, menu, value, sender):
        """Leaves a choice showing in the member's menu, or raises if it was showing already."""
        choices = self._choices_by_message.setdefault(message.message_id, {})
        key = sender["user"]["id"], menu["custom_id"]
        defaults = (each["value"] for each in menu.get("options", ()) if each.get("default"))
        if value == choices.get(key, next(defaults, None)):
            raise TimeoutError("Discord sends nothing for the option that a menu already shows")
        choices[key] = value

    async def _use_control(self, message, control, entered, sender, wait):
        if "values" in entered:
            self._note_choice(message, control, entered["values"][0], sender)
        data = {"custom_id": control["custom_id"], "component_type": control["type"], **entered}
        kind = InteractionType.component
        return await self._interact(
            kind, data, sender, message.guild, message.channel, wait, message
        )

    async def _interact(self, kind, data, sender, guild, channel, wait, on=None):
        """Sends an interaction and waits for its answer. `on` is the message that was used."""
        reply = Reply(
            self.new_id(),
            guild,
            self.elapsed(),
            on=on,
            who=int(sender["user"]["id"]) - uid(0),
            channel=channel,
        )
        self._guild_by_channel[channel] = guild
        self.replies[f"t{reply.id}"] = reply
        event = {
            "id": str(reply.id),
            "application_id": str(APP),
            "type": kind.value,
            "data": data,
            "token": f"t{reply.id}",
            "version": 1,
            "attachment_size_limit": 10 << 20,
            "app_permissions": str(self.permissions.value),
            "locale": self.locales.get(reply.who, "en-US"),
            "entitlements": [],
            "authorizing_integration_owners": {"0": str(guild or 0)},
            "channel_id": str(channel),
        }
        if guild:
            event |= {
                "guild_id": str(guild),
                "member": sender,
                "context": 0,
                "guild": {"id": str(guild), "locale": "en-US", "features": []},
                "channel": self._described(channel),
            }
        else:
            event |= {
                "user": sender["user"],
                "context": 1,
                "channel": {"id": str(channel), "type": 1, "recipients": [sender["user"]]},
            }
        if on:
            event["message"] = on.message()
        self.on_interaction(reply, data)
        await self.dispatch("INTERACTION_CREATE", event)
        async with asyncio.timeout(wait):
            await reply.done.wait()
        return reply


def _type_into(part, text):
    """Returns a part of a modal as Discord sends it back, with this text in each of its boxes."""
    if part["type"] == ComponentType.text_input.value:
        return {"type": part["type"], "id": 1, "custom_id": part["custom_id"], "value": text}
    if part["type"] == ComponentType.label.value:
        return {"type": part["type"], "id": 2, "component": _type_into(part["component"], text)}
    children = [_type_into(child, text) for child in part.get("components", [])]
    return {"type": part["type"], "id": 3, "components": children}
