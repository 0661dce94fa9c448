"""Whether today's facts keep the promise of recorded ones.

Facts are a flat mapping. The first word of a key says how its value may grow.
"""


def _same(old, new):
    # To Python, 1 == True == 1.0.
    return repr(old) == repr(new)


def _includes(old, new):
    return all(one in new for one in old)


def _begins_with(old, new):
    return new[: len(old)] == old


def _in_order(old, new):
    return [one for one in new if one in old] == old


def _takes_the_same_calls(old, new):
    """A parameter has a `position` if it can be given by one, and a `default` if it is optional."""
    by_position = {one["position"]: name for name, one in new.items() if "position" in one}
    unmatched = dict(new)
    for name, was in old.items():
        now = unmatched.pop(by_position.get(was["position"]) if "unnamed" in was else name, None)
        if now is None or ("unnamed" in now and "unnamed" not in was):
            return False
        kept = (key for key in was if key != "unnamed")
        if not all(key in now and _same(was[key], now[key]) for key in kept):
            return False
    return all("default" in one for one in unmatched.values())


MAY_GROW = {
    "has": lambda old, new: True,
    "is": _same,
    "includes": _includes,
    "begins": _begins_with,
    "orders": _in_order,
    "takes": _takes_the_same_calls,
}


def broken(recorded, today):
    """A line for each recorded fact that has gone or changed."""
    faults = []
    for key, old in recorded.items():
        if key not in today:
            faults.append(f"gone: {key}")
        elif not MAY_GROW[key.split()[0]](old, today[key]):
            faults.append(f"changed: {key}: it was {old}, and is {today[key]}")
    return faults


def paths(value, path=""):
    """Every place in a JSON value, with what is there. A list's items share one place."""
    yield path, value
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from paths(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from paths(inner, f"{path}[]")
