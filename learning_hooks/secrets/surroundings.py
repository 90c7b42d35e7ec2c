"""Read the words around a value for signs that it is an id, a digest or a key to data."""

from learning_hooks.secrets.languages import translate
from learning_hooks.secrets.randomness import is_hex
from learning_hooks.secrets.text import Text, regex

_NAMES_AN_ID = r"""(?x)
    (?:(?<![a-z])[ks]?ids?|[ug]?uid|sha[\d-]*|hash|digest|checksum|integrity|fingerprint|thumbprint|etag|cursor
      |nonce|commit|revision|public|publishable|trace|request|idempotency|cache|serial|identifier|challenge
      |page|image|container|modulus|verification(?==))
    (?:[ _-]*(?:key|token))?(?:\W{1,4}\([^()]*\))?(?:\ +is|\ was)?\W{1,6}$
"""
_NAMES_SOMETHING_ELSE = r"""(?x)
    (?:\b(?:in|into|from|under|at|on|via|by|see|named|called|for|per|since|until|after|before|than|like
          |inside|user|username|account|role|host|file|path|branch|version|release|tag|ticket|item|entry
          |build|run|job|pod|image|prefix|variable|column|field|issue|pr|ssid|network|alias|merge|project
          |tenant|client|org|organi[sz]ation|workspace|app|application|subscription|customer|zone|device
          |session|order)
      |\b(?:name|label|format|pattern|hashed|stored|encrypted|begins|starts|ends)\b.{0,12}
    )\s*$
"""
_HEADS_DIGESTS = r"(?:checksums?|hashes|digests|fingerprints)\W{1,4}\n(?:[ \t][^\n]*+\n)*+[ \t][^\n]*+$"
_OF_ACCESS = r"""(?x)\b(?:
    api|auth|secret|credential|rotat|revok|leak|expir|issued|40[13]\b|unauthori|access|sign(?:ing|ed|s)\b
  | encrypt|decrypt|licen[cs]e|vault|dashboard|console|account|sandbox|scope|quota|billing|curl|header
  | works?\b|working|valid|pasted?\b|sent\b|gave\b|emailed|generated|new\b|old\b|prod|staging|live\b
)"""
_OF_DATA = r"""(?x)\b(?:
    cach|redis|memcache|bucket|s3\b|partition|shard|duplicate|constraint|index|rows?\b|lock\b|dedup
  | idempoten|fingerprint|thumbprint|gpg|pgp|public|publishable|known_hosts|hk(?:lm|cu|ey)|kafka|ttl
  | evict|etcd|dynamo|memo|primary\ key|kms|map\b|dict|lookup
)"""


def is_called_an_id(text: Text, start: int) -> bool:
    """Tell whether the words just before a value call it an id, a digest or the like."""
    lead = text.raw[text.line_start(start, 60) : start]
    return lead.rstrip("\"'`:= ").endswith("Id") or bool(regex(_NAMES_AN_ID).search(translate(lead)))


def names_something_else(lead: str) -> bool:
    """Tell whether these English words, in lower case, introduce a place, a user or the like."""
    return bool(regex(_NAMES_SOMETHING_ELSE).search(lead[-30:]))


def is_among_digests(text: Text, start: int) -> bool:
    """Tell whether a value is indented under a heading such as a lock file's `CHECKSUMS:`."""
    is_indented = text.raw.startswith((" ", "\t"), text.line_start(start))
    return is_indented and bool(regex(_HEADS_DIGESTS).search(text.lower, max(start - 600, 0), start))


def speaks_of_access(text: Text, start: int, end: int) -> bool:
    return bool(regex(_OF_ACCESS).search(_read_rest_of_line(text, start, end)))


def speaks_of_data(text: Text, start: int, end: int) -> bool:
    """Tell whether the line is about the keys that find data, or those that anyone may see."""
    return bool(regex(_OF_DATA).search(_read_rest_of_line(text, start, end)))


def is_a_credential_key(text: Text, start: int, end: int) -> bool:
    """Tell whether a value called just a "key" grants access. Hex is an id unless the line says so."""
    if speaks_of_data(text, start, end):
        return False
    return not is_hex(text.raw[start:end].replace("-", "")) or speaks_of_access(text, start, end)


def _read_rest_of_line(text: Text, start: int, end: int) -> str:
    """Return the line in English, without the value and the hosts of URLs, whose names prove nothing."""
    before = text.raw[text.line_start(start, 100) : start]
    after = text.raw[end : text.line_end(end, 80)]
    return regex(r"://[\w.-]+").sub(" ", translate(f"{before} {after}"))
