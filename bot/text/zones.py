"""Maps the short names of time zones, such as `est`, to places, such as `America/New_York`.

People say `EST` in summer too, so a short name means a place and not a fixed offset from UTC.
"""

_SHORT_NAMES_BY_PLACE = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "Europe/London": "bst",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
    "Pacific/Auckland": "nzst nzdt",
    "UTC": "utc gmt",
}
SHORT_NAMES = {
    name: place for place, names in _SHORT_NAMES_BY_PLACE.items() for name in names.split()
}
