"""Recognise, by its words or its form, a value that stands where a secret might but is something else."""

from itertools import pairwise

from learning_hooks.core.wording import word_set
from learning_hooks.secrets.encoded import decode_text
from learning_hooks.secrets.randomness import (
    is_filler,
    is_hex,
    looks_random,
    reads_as_word,
    split_pieces,
    split_stretches,
)
from learning_hooks.secrets.text import regex

# One of these, as a word of a value, marks it as a stand-in.
STAND_IN_WORDS = word_set(
    """
    your yours youre goes placeholder redacted example dummy fake changeme changeit replace replaceme insert
    paste todo tbd fixme masked omitted elided removed filtered scrubbed sanitized truncated mock
    """
)

# Parts of the values that vendors publish in their documentation and emulators.
_PUBLISHED_FRAGMENTS = (
    "EXAMPLE",
    "16C7e42F292c6912",  # GitHub
    "4eC39HqLyjWDarjt",  # Stripe
    "BQokikJOvBiI2HlW",
    "26PHem9AhJZvU623",
    "Eby8vdM02xNOcqFl",  # Azure Storage emulator
    "C2y6yDjf5/R+ob0N",  # Cosmos DB emulator
    "123e4567-e89b",  # the usual sample UUIDs
    "550e8400-e29b",
    "mF_9.B5f-4.1JqM",  # the OAuth and HTTP specifications
    "2YotnFZFEjr1zCsi",
    "tGzv3JOkF0XG5Qx2",
    "SlAV32hkKG",
    "gX1fBat3bV",
    "open sesame",
    "ABC-DEF1234ghIkl",  # Telegram
    "AAHdqTcvCH1vGWJx",
    "N7UND0UgjKTVK",  # the local Supabase stack
)

# How keys start that vendors mean to be shipped to browsers and apps.
_PUBLIC_KEY = r"""(?x)
    (?:pk_(?:live|test)_ | pk-lf- | pk\.eyJ | phc_ | sb_publishable_ | public[_-] | NRJS- | appl_ | goog_
      | k\d\.public\. | age1 | xpub | npub1 | bc1q | AAAA(?:B3Nza|C3Nza|E2VjZ)
      | MIIBIjAN | MIICIjAN | MIGfMA0G | MFkwEwYH | MCowBQYD | mQ[IEG]NB
    )[\w+/=.-]{16}
  | ssh-(?:rsa|dss|ed25519)\b | ecdsa-sha2-
"""
_DIGEST = r"""(?ix)
    (?:sha-?\d+ | md5 | h1 | blake\w{1,2} | pbkdf2[\w-]* | scram-sha-\d+ | argon2\w*)[:=$_-][\w+/=$:,.-]{16}
  | md5[0-9a-f]{32}$
"""
# A label that names a secret overrules these: some services start their private keys so.
_PUBLIC_AT_A_GUESS = word_set("pk pub public publishable")

# What APIs put before the random id of an object.
_ID_PREFIXES = word_set(
    """
    acct account act agent aiapp app art asst att audit ba batch bld blob bpc branch build cache call card ch
    chat chatcmpl checkout chunk client cmpl cn commit conn container conv conversation corr cs ctx cursor cus
    customer dep deploy deployment dev device diff digest doc dp dpl ds ecfg email env etag event evt exec fc
    file flag ftjob gen gid hash id idem idempotency ii il image img in inv invoice item job kid log mandate
    mcptoolu media message msg msgbatch node nonce obj op order ord org page pay payment pi pipeline plan pm
    po price prj prod proj project promo py quote rec ref release req request res resp rev rs run schedule seg
    sess session seti sha si site snap snapshot span src srvtoolu step store sub task team tenant thread tmp
    tool toolu tooluse tr trace tx txn upload user usr uuid ver version vs we wf workflow workspace wrkspc
    wrun ws
    """
)

# What APIs put in the prefix of a token.
SECRET_PREFIX_WORDS = word_set("sk rk key apikey api pat tok token tkn secret sec live auth access")

# One of these, set off by separators, makes a value the name of a secret or of where it is kept.
NAMING_WORDS = word_set(
    """
    creds credentials secrets tls cert certs vault keyvault kv config configmap keystore keyring rotation
    policy svc ref
    """
)

# A value made only of these is a default, a name or talk: `postgres`, `db-password-v2`, `argon2id`.
ORDINARY_WORDS = word_set(
    """
    pass password passwords passwd passphrase pwd pw pword secret secrets token tokens key keys apikey api
    auth oauth cred creds credential credentials bearer basic digest jwt session cookie login pin code
    phrase my the a an of to in is it me no not on or and for from with by at as this that some any all one
    same here see ask set unset use used new old current previous next other default defaults initial temp
    temporary tmp change changed enter put add get real actual valid invalid wrong bad good correct strong
    weak secure insecure unsafe super very top long short random generated hidden missing empty blank none
    null nil undefined true false yes required optional unknown expired revoked rotated rotation rotate
    reset stored hashed hash salted encrypted encoded decoded plain plaintext text string str bytes uint
    array buffer vec int number bool boolean value values var variable name names id ids type field input
    output form prompt param params arg args option options data test tests testing dev develop development
    local localhost staging stage prod production live demo sample sandbox qa uat ci cd preview foo bar baz
    qux abc xyz asdf qwerty letmein hunter welcome hello world only admin administrator root user users
    username guest app apps web client server service svc account system sys db database sql postgres
    postgresql pg mysql mariadb mssql sa oracle redis mongo mongodb rabbit rabbitmq minio elastic
    elasticsearch kibana grafana neo keycloak airflow vagrant ubuntu docker compose wordpress clickhouse
    cassandra influx kafka localstack supabase django rails jenkins sonar android raspberry sail env
    environment config configuration settings file files path dir vault manager store storage keychain
    keyring aws gcp azure google github gitlab git npm stripe slack openai kms ssm iam sso ldap smtp ssh tls
    ssl cert certs ca mfa otp totp http https url uri json yaml xml utf ascii unicode base hex sha md aes
    rsa hmac ed ec hs rs es gcm cbc bcrypt scrypt argon pbkdf scram crypt pkcs pem bit bits byte char chars
    character characters digit digits day days hour hours minute minutes month months year time min max
    length policy native caching access refresh private public shared internal external master primary
    replica read write readonly rw ro signing encryption webhook deploy registry pull push backup gateway
    proxy ingress cluster worker bot runner payments billing header stdin case sensitive insensitive
    protected based less per auto self managed lived single sign out up two factor hard coded non pre
    percent escaped confirm forgot error failed denied windows linux macos ios node python java us eu east
    west central version ref lastpass bitwarden keepass keepassxc dashlane keeper cyberark doppler infisical
    okta entra kerberos ntlm saml oidc fido webauthn passkey yubikey wpa psk eap peap mschap chacha poly
    ecdsa eddsa pkce nist fips owasp iso soc pci rfc cve chrome firefox safari edge debian alpine rhel centos
    setup infra ops team collection folder item entry wiki manual disabled enabled locked unchanged pending
    available applicable provided supplied configured inherited injected entered incorrect mismatch
    different something somewhere anything whatever object varchar nvarchar uuid guid
    """
)

_REFERENCE = r"""(?x)
    \$[{(] | \$(?:[A-Z_][A-Z0-9_]*|[a-z_]+\d?|[a-z]+(?:[A-Z][a-z]+)+|\d)(?:$|[/:.\[])  # a variable
  | \*[0-9A-F]{40}$ | (?:Ag[A-D]|AQI[CD]A)[\w+/]{200}                                # a hash, sealed data
  | \$env: | %\w+%$ | \$[A-Za-z_]+\$$ | %%\w+%%
  | [%\#]?[{](?:.*[}]|[\w.{"' -]*$) | %\(\w+\) | %[sv]$ | __\w+__$ | @\w+@$          # a template
  | <[^>]*>(?:$|\W) | [<(][A-Za-z_-]+$ | &lt; | \[.*\]$ | \(.*\)$ | [a-z]*[}>\]]+@   # a hole, or its end
  | [a-z][a-z0-9+]*:// | @Microsoft                                                  # a place in a vault
  | (?:arn|vault|ssm|env|file|secrets?|ref|urn|keychain|kms|sops|encrypted):
  | \$(?:2[abxy]?|[156y]|argon2\w*|scrypt|apr1|pbkdf2[\w-]*)\$ | \$ANSIBLE | ENC[\[(]  # a hash, ciphertext
  | --?[a-z][a-z-]*(?:=|$) | << | \^[\[(\\.] | \*[A-Za-z-]+\*$                       # other syntax
  | (?:[A-Za-z_]{2,}\.[\w.]+|_?[a-z]{2,}_\w+)\( | (?:id|[a-z][a-z_-]{2,}\d*)=[^=]    # a call, an argument
  | [\w.*-]+:(?:\d+|\*):                                                             # a row of .pgpass
  | [\w.-]*[_.-]\*(?:[_.-][\w*.-]*)?$                                                # a glob
"""
_SYNTAX_WITHIN = r"""(?x)
    ^([%@\#~])\1?[A-Za-z_][a-z_.:/-]*(?:[A-Z_]*|\(.*\))\1{1,2}$                      # between two sigils
  | (?i:env|secrets?|vault|lookup|ref|param|config|file|var)[(\[{][\w"'$/]{3}        # a look-up
  | (?<![A-Za-z0-9])[A-Z]{2,}_?(?:PASS|PASSWORD|PWD|SECRET|TOKEN|KEY)
    (?![A-Za-z0-9]|_[A-Za-z0-9]{16})                                                 # a variable's name
  | \\[dwsWS][*+{\]\\] | \[\^ | \(\?[:=!] | \[(?:a-z|A-Z|0-9)                        # a pattern
  | </[a-z]{1,12}> | ^\#<[A-Z] | &[a-z]{2}sp\b                                          # markup, an object
  | \]\((?:https?:|[\#./]) | [/:=.-]\$?\{[\w.-]+\} | [/:]\$[A-Z_]{3}                # a link, a hole in a path
  | ^\#(?:[0-9a-f]{6,8}|[0-9A-F]{6,8})$                                              # a colour
"""
_CODE_OR_LOCATION = r"""(?x)
    [!&*@:]?[A-Za-z_][\w.:?>-]*(?:[(\[{](?:$|["'$]|[\w., =(\[-]*(?:[)\]]|$))|<[A-Za-z, ]+>).*  # a call
  | (?![A-Z][a-z]+\..*\d\d!?$)                                                       # not Two.Words42, but
    [!&*@:$]?[A-Za-z_]{2}\w*(?:(?:\??\.|::|->)[A-Za-z_][\w-]*)+!?                    # an attribute, a file
  | (?:~|\.{0,2}|[\w.-]+|[A-Z]:)(?:[/\\][\w.@*~-]+)+/?(?:[\#:?@][\w,=&.-]+)?         # a path, an issue
  | [\w.+-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,}                                  # an email address
  | [A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+ | [A-Z][A-Z0-9]{0,7}(?:[-\#.][A-Z]?\d{1,6})+       # a variable, a ticket
  | (?:[a-z0-9-]+\.){2,}[a-z]{2,}                                                    # a host
  | (?:[\w-]*[\^~@=_-])?v\d+(?:\.\d+)+\S* | [\w-]*[\^~@=]\d+(?:\.\d+)+\S*            # a version
  | [\w/-]+@v\d+ | [a-z]+@[a-z]\w*(?:-\w+)+                                  # an action, an account on a host
  | \d+(?:[.:/,-]\d+)+\S{0,14} | \d+[-^]?[a-z]{1,7}                                  # a date, an amount
  | [\w-]+\.(?:aspx?|html?|php|jsp|[jt]sx?|json|ya?ml|txt|md|pem|key|kdbx|xlsx|pdf)  # a file
  | [\w-]+\.[a-z]{1,5}:\d[\d,:-]*                                                    # a line of one
  | [\w.-]+:\d{2,5} | [a-z_-]+=\w{0,8}(?:,.*)?                                       # a port, a setting
"""
_MARKS_OF_A_GAP = ("...", "…", "•", "***", "●", "█", "{{", "${", "xxxxx", "XXXXX")
_SAYS_WHAT_GOES_HERE = r"(?:your|Your|YOUR)[A-Za-z]{4,}|(?:[a-z]+[_-])+(?:key|token)"
_CLAIMS_OF_PUBLIC_TOKENS = ('"role":"anon"', '"supabase-demo"', '"1234567890"', '"JohnDoe"', '"iss":"joe"')


def is_stand_in(value: str) -> bool:
    """Tell whether a value is a placeholder, is masked, or comes from documentation."""
    if any(mark in value for mark in (*_MARKS_OF_A_GAP, *_PUBLISHED_FRAGMENTS)):
        return True
    is_an_alphabet = 60 <= len(value) <= 64 and len(set(value)) == len(value)
    if is_an_alphabet or is_filler(value) or regex(_SAYS_WHAT_GOES_HERE).fullmatch(value):
        return True
    words = [piece.lower() for piece in split_pieces(value[:200])]
    if ("change", "me") in pairwise(words) or words[-1:] == ["here"]:
        return True
    stand_in_words = STAND_IN_WORDS.intersection(words)
    if not stand_in_words:
        return False
    # A short one among random letters of both cases is chance, or somebody's idea of a password.
    is_long = max(map(len, stand_in_words)) > 6
    return is_long or value.islower() or value.isupper() or not looks_random(value)


def has_a_counted_stretch(value: str) -> bool:
    """No service issues such a token, although a person may choose such a password."""
    return "123456789" in value or "abcdefgh" in value.lower()


def is_published(value: str) -> bool:
    """Tell whether a random value is by its own form a public key, a digest or an address."""
    if len(value) > 6 and (regex(_PUBLIC_KEY).match(value) or regex(_DIGEST).match(value)):
        return True
    if value.startswith("0x") and len(value) <= 42 and is_hex(value[2:].lower()):
        return True  # a status code, or an address in memory or on a chain
    return value.startswith("eyJ") and _is_public_jwt(value)


def _is_public_jwt(value: str) -> bool:
    parts = value.split(".")
    if len(parts) < 2:
        return False
    is_unsigned = len(parts) == 2 or not parts[2]
    claims = decode_text(parts[1]).replace(" ", "")
    return is_unsigned or any(claim in claims for claim in _CLAIMS_OF_PUBLIC_TOKENS)


def is_object_id(value: str) -> bool:
    """Tell whether a value's prefix suggests the id of an object, or a public key."""
    *prefixes, _ = regex(r"[_.-]").split(value[:60].lower())
    if not prefixes:
        return False
    if has_public_prefix(prefixes):
        return True
    # `tr_pat_…` is a token and `pi_…_secret_…` a client secret, but `cs_live_…` is still an id.
    later_words = set(prefixes[1:]) - {"live"}
    return prefixes[0] in _ID_PREFIXES and SECRET_PREFIX_WORDS.isdisjoint(later_words)


def has_public_prefix(words: list[str]) -> bool:
    return not _PUBLIC_AT_A_GUESS.isdisjoint(words)


def is_reference(value: str) -> bool:
    """Tell whether a value is syntax that points at a secret, or a hash or ciphertext of one."""
    return bool(regex(_REFERENCE).match(value) or regex(_SYNTAX_WITHIN).search(value[:200]))


def is_code_or_location(value: str) -> bool:
    return len(value) <= 300 and not value.isalnum() and bool(regex(_CODE_OR_LOCATION).fullmatch(value))


def has_words_between_separators(value: str) -> bool:
    """Base64 holds slashes and a token may hold dots, but neither holds whole words between them."""
    parts = split_stretches(value)
    has_long_random_part = any(len(part) >= 24 and not is_hex(part) and looks_random(part) for part in parts)
    if has_long_random_part and "/" not in value:
        return False
    if ("." in value or value.startswith("/")) and value.islower() and max(map(len, parts)) < 14:
        return True  # a host or a path, however odd its names
    words = [part for part in parts if part.islower() and reads_as_word(part)]
    return sum(map(len, words)) >= 7 or value.isupper()


def is_generated_name(value: str) -> bool:
    """Tell whether a value is words with a digest, a UUID or a short suffix: a cache key, a pod, a build."""
    parts = [part for part in split_stretches(value[:300]) if not is_hex(part)]
    words = [part for part in parts if len(part) > 3 and reads_as_word(part)]
    return bool(words) and all(part in words or _is_short_suffix(part) for part in parts)


def _is_short_suffix(part: str) -> bool:
    """What a tool appends to a name is hex, or short and in one case."""
    return len(part) <= 13 and (part[1:] == part[1:].lower() or part.isupper() or part == "macOS")
