"""The words by which instructions, and the sections that hold them, are recognised."""

import re
from functools import cache, lru_cache
from typing import Literal

from learning_hooks.core.wording import word_set
from learning_hooks.prose.terms import terms

SectionKind = Literal["rule", "answer", "foreign", "other"]

# Verbs that seldom open a sentence as anything but a command.
PLAIN_VERBS = word_set("""
    accept add adjust adopt align allow always annotate append apply ask assert assign assume attach avoid
    await be begin bind bring calculate centralise centralize choose classify collapse collect combine
    compare compute configure confirm connect consult convert create decide declare decouple dedupe
    deduplicate define derive describe detect determine disable discard distinguish do don't eliminate embed
    emit enable encode enforce ensure enumerate establish evaluate examine exclude execute exercise expect
    explain expose extend favor favour find follow forbid generate get give go identify ignore implement
    include initialise initialize inject inspect instantiate introduce invalidate investigate invoke isolate
    keep leave let look maintain make mark measure migrate minimise minimize never normalise normalize
    notify obtain omit perform persist pick prefer prepare prepend preserve prevent prioritise prioritize
    propagate protect prove provide prune publish put raise rebuild recompute reconcile recreate redact
    reduce refuse regenerate reinstall reject rely remember remove rename reopen replace reproduce require
    rerun reserve resolve respect restrict retain reuse rotate sanitise sanitize send separate serialise
    serialize simulate specify stay strip suspect take teach tell think tighten translate treat try unset
    unwrap use validate verify wait wrap write
""")
# Verbs that are as often nouns: "Test the parser", but "Test output is noisy".
NOUN_VERBS = word_set("""
    anchor archive audit back batch benchmark block bound branch budget build bump bundle cache call cancel
    cap capture carry cast catch change check cite clamp clean clear clone close commit compile copy count
    cover cut debug decode default defer delegate delete deploy design diff document download drain drive
    drop dump edit escape export extract fail fall feed fetch filter finish fix flag flush focus force
    format forward freeze gate grep group guard handle hash hold hoist import index inline insert install
    instrument kill label land launch limit link lint list load lock log map match memoize merge mirror mock
    model monitor mount move name open order override pair parse pass patch pin place plan point poll port
    prefix print probe profile promote pull push query queue quote reach read rebase record refactor refresh
    register release reload render repair repeat replay report request reset restart restore retry return
    revert review rewrite roll route run sample save scan schedule scope search seed select serve set share
    ship show sign skip sort spawn split stage start state stop store stream stub submit surface swap switch
    sync tag target test throttle throw time trace track trigger trim trust tune turn update upgrade upload
    walk warn watch wire
""")
VERBS = PLAIN_VERBS | NOUN_VERBS
# These ask for one piece of work.
TASK_VERBS = word_set("""
    add change create delete extend fix implement include introduce migrate move port refactor remove rename
    replace revert rewrite switch update upgrade
""")
ADVERBS = word_set("only first just please also then still now instead")
OBJECT_OPENERS = word_set("a an the all any each every both one your its their it them that whether for with")
FINITE_VERBS = word_set("""
    is are was were has have had does did isn't aren't doesn't didn't can cannot can't could will won't
    would may might must should needs fails breaks means causes requires becomes gives makes lets hangs
    crashes failed broke exists happens works belongs lives matters takes uses
""")
MODALS = word_set("must should mustn't shouldn't")
CONDITIONS = word_set("when whenever if before after unless until while once where wherever during")
SCOPES = CONDITIONS | word_set("for in on to with within inside under across at from any every")
CLAUSE_OPENERS = CONDITIONS | word_set(
    "that which who what whether how why because so as since and or but than"
)
CONTRASTS = word_set("always never not don't instead rather only over avoid prefer without must")
FILLERS = (SCOPES | CLAUSE_OPENERS | OBJECT_OPENERS | FINITE_VERBS | CONTRASTS | ADVERBS) | word_set(
    "of by be do no into not use keep add need this these you we they out up more same other just too via"
)
# A sentence made of little else is true of any project.
BLAND_WORDS = word_set("""
    appropriate appropriately behavior behaviour best careful carefully case change check clean clear code
    commit consistent correct correctly cover coverage doc document documentation early edge ensure error
    everything first good handle important make making merge merging mind new often possible practice proper
    properly read regression result review run simple sure test testing thing thorough thoroughly unit
    update verify work write
""")

METADATA_LABELS = word_set("author category created date severity session source status tags type updated")
_RULE_HEADING = re.compile(
    r"\b(?:prevent\w*|rules?|lessons?|guid(?:ance|elines?)|insights?|take-?aways?|learn(?:ed|t|ings?)"
    r"|recommend\w*|best practices?|principles?|conventions?|next time|going forward|to avoid|avoiding"
    r"|instead|remember|how to apply|advice|tips?|tl;?dr|gotchas?|correction|^(?:the )?pattern$)\b"
    r"|预防|教训|规则|经验|建议|예방|방지|교훈|규칙"
)
_ANSWER_HEADING = re.compile(
    r"\b(?:solutions?|fix(?:ed)?|resolution|summary|decision|pattern|conclusion|workaround|findings?"
    r"|what worked|what this means|overview)\b|解决|总结|해결|요약"
)
_FURTHER_READING = r"(?:related|references?|see also)\b"
# Sections and lists whose commands are not the author's advice, or are its opposite.
_FOREIGN_HEADING = re.compile(
    r"(?:n['’]t|not) (?:work|to\b)|\banti-?patterns?\b|^(?:do not|don['’]?ts?|never|avoid)\W*$"
    r"|\b(?:what|things|patterns|mistakes) to avoid|^(?:bad|wrong|incorrect|before|old|user|tried)\W*$"
    r"|^(?:original |initial |user |the )*(?:prompts?|request)\W*$"
    rf"|^{_FURTHER_READING}|^examples?\b"
    r"|\b(?:rejected|alternatives|attempts?|repro|to reproduce|reproduction|to-?dos?|next steps?|follow-ups?"
    r"|action items|future work|open questions)\b"
)
_INCIDENT_HEADING = r"(?i)(?:the )?(?:problem|symptoms?|root cause|bug|what happened|what went wrong)\b"
_LOG_HEADING = (
    r"(?i)\bfiles? (?:changed|modified|affected)|\b(?:changed|modified|affected) files\b|n['’]t work"
    r"|^(?:context|background|environment|evidence|investigation|timeline)\b"
)


def is_incident(heading: str) -> bool:
    return bool(re.match(_INCIDENT_HEADING, heading))


def is_history(heading: str) -> bool:
    """Tell whether the section records what went wrong or what was done, and so stays true."""
    return is_incident(heading) or bool(re.search(_LOG_HEADING, heading))


@lru_cache(maxsize=1024)  # the same headings stand in note after note
def section_kind(heading: str) -> SectionKind:
    """Say what a rule may be drafted from, given a heading or a label."""
    name = heading.lower().strip("*_ ")
    if _FOREIGN_HEADING.search(name):
        return "foreign"
    if _RULE_HEADING.search(name):
        return "rule"
    if _ANSWER_HEADING.search(name):
        return "answer"
    return "other"


@lru_cache(maxsize=16)  # a title and each draft are asked about several times
def subject_words(text: str) -> frozenset[str]:
    """Return what a text is about, as search terms."""
    return frozenset(filter(is_subject_word, terms(text)))


def is_subject_word(term: str) -> bool:
    return (len(term) > 2 or not term.isascii()) and term not in _stem_all(FILLERS)


def specific_words(text: str) -> frozenset[str]:
    """Return the subject words that would not fit any project."""
    return subject_words(text) - _stem_all(BLAND_WORDS)


@cache
def _stem_all(words: frozenset[str]) -> frozenset[str]:
    return frozenset(terms(" ".join(words)))
