"""Which value goes into which field of a login form."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from uiv_tasks.capture.page.survey import Field
from uiv_tasks.recipe.item import Item
from uiv_tasks.system.secrets import LOGIN_PREFIX, TEST_PREFIXES

ENDINGS = {
    "password": ("PASSWORD", "PASS", "PASSWD", "PWD"),
    "email": ("EMAIL", "USERNAME", "USER_NAME", "USER", "LOGIN"),
    "user": ("USERNAME", "USER_NAME", "USER", "LOGIN", "EMAIL"),
}
ACCOUNT_NAMES = ("", "USER_", "LOGIN_", "AUTH_", "TEST_", "TEST_USER_", "ACCOUNT_", "UI_", "APP_", "ADMIN_")
"""What may stand between prefix and ending. TEST_DB_PASSWORD is not a login, and must not be typed into one."""
BASIC_FIELDS = (Field(name="username", required=True), Field(name="password", type="password", required=True))


def variables(env: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in env.items() if value and name.startswith((LOGIN_PREFIX, *TEST_PREFIXES))}


def upper_snake(text: str) -> str:
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", text)
    return re.sub(r"[^A-Za-z0-9]+", "_", words).strip("_").upper()


def keys(fields: Sequence[Field]) -> list[str]:
    """One for each field, all different."""
    found: list[str] = []
    for number, entry in enumerate(fields, 1):
        autocomplete = "" if entry.autocomplete in ("on", "off") else entry.autocomplete
        names = map(upper_snake, (entry.name, autocomplete, entry.id, entry.label, entry.type))
        key = next(filter(None, names), "FIELD")
        while key in found:
            key = f"{key}_{number}"
        found.append(key)
    return found


def _roles(fields: Sequence[Field]) -> list[str]:
    """`password` and `email` or `user`, each for one field at most; empty for any other."""
    roles = [""] * len(fields)
    hints = [f"{f.type} {f.name} {f.autocomplete} {f.id} {f.label}".lower() for f in fields]
    plain = [i for i, f in enumerate(fields) if f.type != "password" and not is_one_time_code(f)]
    named = [i for i in plain if re.search(r"user|e-?mail|login|identifier", hints[i])]
    if named or len(plain) == 1:
        index = (named or plain)[0]
        roles[index] = "email" if re.search("e-?mail", hints[index]) else "user"
    if passwords := [i for i, f in enumerate(fields) if f.type == "password" and not is_one_time_code(f)]:
        roles[passwords[0]] = "password"
    return roles


def is_one_time_code(entry: Field) -> bool:
    hint = f"{entry.name} {entry.autocomplete} {entry.id} {entry.label}"
    return bool(re.search(r"one.time|otp|2fa|mfa|(verification|authenticat\w+|security|digit).?code", hint, re.I))


def needed(fields: Sequence[Field]) -> list[bool]:
    """Many forms mark nothing as required and check by script; then all that is not called optional is."""
    marked = any(entry.required for entry in fields)
    return [
        bool(role) or (not entry.filled and (entry.required if marked else "optional" not in entry.label.lower()))
        for entry, role in zip(fields, _roles(fields), strict=True)
    ]


def variable_names(fields: Sequence[Field]) -> list[str]:
    """The variables to ask for, in form order."""
    return [LOGIN_PREFIX + key for key, need in zip(keys(fields), needed(fields), strict=True) if need]


@dataclass(frozen=True)
class Source:
    """One set of credentials."""

    name: str
    by_key: Mapping[str, str] = field(repr=False)
    by_role: Mapping[str, str] = field(default_factory=dict, repr=False)

    def values(self, fields: Sequence[Field]) -> dict[int, str] | None:
        """By the field's index; None unless it has one for every field that needs one."""
        pairs = zip(keys(fields), _roles(fields), strict=True)
        found = {index: self.by_role.get(role) or self.by_key.get(key) for index, (key, role) in enumerate(pairs)}
        if any(need and not found[index] for index, need in enumerate(needed(fields))):
            return None
        return {index: value for index, value in found.items() if value} or None


def sources(item: Item) -> Iterator[Source]:
    """In the order in which they are tried. Our own variables also supply fields that the others do not know."""
    given = variables(item.env)
    ours = _without(LOGIN_PREFIX, given)
    if ours:
        yield Source(f"the {LOGIN_PREFIX}* variables", ours)
    for prefix in TEST_PREFIXES:
        for account in ACCOUNT_NAMES:
            own = _without(prefix + account, given)
            roles = {role: next((own[e] for e in endings if e in own), "") for role, endings in ENDINGS.items()}
            if roles["password"]:
                # TEST_USER goes with TEST_USER_PASSWORD.
                name = given.get(f"{prefix}{account}".rstrip("_"), "") if account else ""
                yield Source(f"the {prefix}{account}* variables", own | ours, {r: v or name for r, v in roles.items()})
    if item.recipe.auth and (seeded := item.recipe.auth.account):
        roles = {"email": seeded.username, "user": seeded.username, "password": seeded.password}
        yield Source("the recipe's `auth.account`", ours, roles)


def _without(prefix: str, given: Mapping[str, str]) -> dict[str, str]:
    return {name.removeprefix(prefix): value for name, value in given.items() if name.startswith(prefix)}
