"""Tell a server's answer to a program, in JSON or XML, from a policy."""

import json
import re

from smallprint.text.content import RefusedError
from smallprint.text.genre import FIND_THE_POLICY

_ERROR = f"This is a server's error message in JSON or XML. Check the address. {FIND_THE_POLICY}"
_DATA = f"This is JSON data, with no policy in it. {FIND_THE_POLICY}"
_JSON_START = re.compile(r'(?:\[\s*)?\{\s*"')
_JSON_ERROR = re.compile(
    r'"(?:\w*errors?(?:_?(?:code|message))?|fault|exception)"\s*:\s*(?!\s|null|false|0|""|\[\s*]|\{})'
    r'|"(?:\w*status|\w*code)"\s*:\s*"?(?:[45]\d\d\b|error|fail)|"(?:success|ok)"\s*:\s*false'
    r'|"(?:title|message)"\s*:\s*"(?:forbidden|unauthori[sz]ed|not found|access denied|too many)',
    re.IGNORECASE,
)
_XML_ERROR = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:errors?(?:response)?|fault)\b", re.IGNORECASE)
# Longer data that reports no error may hold a policy.
_LONGEST_DATA = 600


def refuse_data_replies(text: str) -> None:
    if _XML_ERROR.match(text):
        raise RefusedError("not_a_policy", _ERROR)
    if not (start := _JSON_START.search(text)):
        return
    try:
        end = json.JSONDecoder(strict=False).raw_decode(text, start.start())[1]
    except (ValueError, RecursionError):
        # It may have been cut short, but a policy may also quote a piece of JSON.
        end = 0 if text[: start.start()].strip() else len(text)
    data = text[start.start() : end]
    if 2 * len(data) < len(text.strip()):
        return
    if _JSON_ERROR.search(data):
        raise RefusedError("not_a_policy", _ERROR)
    if len(data) <= _LONGEST_DATA:
        raise RefusedError("not_a_policy", _DATA)
