import shlex

import pytest

from learning_hooks import api
from learning_hooks.promote.choosing import Proposer
from learning_hooks.promote.proposal import PromoteOptions, Promotion, PromotionState, Skipped
from learning_hooks.repo import repository
from learning_hooks.search.collection import Collection
from tests.notes import PATH, note, path_of
from tests.repository import Repository

RULE = "Always cap the importer's retries at three."
STORY = note("The importer broke on Tuesday.", "category: human-nudges")


def test_corrections_recurrence_and_severity_rank_above_links(repo):
    fronts = {
        "zebra": "category: human-nudges",
        "camel": "confirmed: [{date: 2026-04-02, author: bo}]",
        "otter": "severity: high",
        "heron": "",
    }
    bodies = [
        "Always feed it hay before dawn.",
        "Never saddle in rain.",
        "Always filter pond water.",
        "Never ring nestlings.",
    ]
    for (name, front), body in zip(fronts.items(), bodies, strict=True):
        repo.write(path_of(name), note("It broke.", f"{front}\nrule: {body}".strip(), name))
    repo.write(path_of("list"), note(f"[[{path_of('heron')}]]", topic="Links"))
    assert [each.topic for each in api.propose(repo.root).proposals] == list(fronts)


def test_a_deserving_learning_without_a_sentence_is_listed_with_the_command_that_adds_one(repo):
    repo.write(PATH, STORY)
    repo.write(path_of("other"), note("The fonts looked odd.", topic="Fonts"))
    [needed] = repo.json("promote")["needs_rule"]
    assert (needed["path"], needed["reasons"]) == (PATH, ["a person corrected the agent"])
    assert needed["command"] in repo.lint("promote").out
    assert repo.lint(*shlex.split(needed["command"])[1:], "--yes").code == 2
    assert repo.lint(*shlex.split(needed["command"].replace("...", RULE))[1:], "--yes").code == 0
    assert RULE in repo.read(PATH)
    assert RULE in repo.read("CLAUDE.md")
    assert repo.rules() == []
    assert repo.json("promote")["needs_rule"] == []


@pytest.mark.parametrize("flag", ["--rule", "--text"])
@pytest.mark.parametrize(
    ("draft", "reason"),
    [
        ("Keep the cap in `src/importer.py:41` at three.", "line number"),
        ("This must be capped at three.", "does not name its subject"),
        ("Never inline web fonts in emails.", "already said in CLAUDE.md:1"),
    ],
)
def test_a_draft_is_checked_like_any_other_rule(repo, flag, draft, reason):
    repo.write(PATH, STORY)
    repo.write("CLAUDE.md", "- Never inline web fonts in emails.\n")
    before, result = repo.files(), repo.lint("promote", PATH, flag, draft, "--yes")
    assert result.code == 1
    assert reason in result.err
    assert repo.files() == before


@pytest.mark.parametrize(
    "file",
    [
        "GEMINI.md",
        "api/AGENTS.md",
        ".cursor/rules/a/b.mdc",
        ".cursorrules",
        ".github/copilot-instructions.md",
        ".github/instructions/a.instructions.md",
    ],
)
def test_already_said_reads_every_agents_files(repo, file):
    repo.write(PATH, note(RULE))
    repo.write(file, f"- {RULE}\n")
    assert [each.reason for each in api.propose(repo.root).skipped] == [f"already said in {file}:1"]


def test_a_rule_much_like_one_that_is_there_is_promoted_only_by_name(repo):
    repo.write(PATH, note("Always purge the edge cache and warm the search index after a deploy to staging."))
    repo.write("CLAUDE.md", "- Purge the edge cache when pricing changes.\n")
    [skipped] = api.propose(repo.root).skipped
    assert skipped.reason.startswith("much like CLAUDE.md:1")
    assert repo.lint("promote", PATH, "--yes").code == 0
    assert "search index" in repo.read("CLAUDE.md")


def test_without_enough_history_nothing_is_promoted_unasked(repo, tmp_path):
    repo.write(PATH, note(RULE))
    repo.commit(), repo.commit()
    repo.git("clone", "--depth", "1", repo.root.as_uri(), str(tmp_path / "shallow"))
    shallow = Repository(tmp_path / "shallow")
    assert "git fetch --unshallow" in shallow.lint("promote", "--yes").out
    assert not shallow.exists("CLAUDE.md")
    assert shallow.lint("promote", PATH, "--yes").code == 0
    assert shallow.exists("CLAUDE.md")


@pytest.mark.parametrize(("pages", "proposed"), [(0, ["skill"]), (40, [])])
def test_steps_that_are_a_small_part_of_a_note_are_not_proposed_as_a_skill(repo, pages, proposed):
    steps = "## Steps\n\n1. Bump the version.\n2. Tag the commit.\n3. Push the tag.\n\n"
    repo.write(PATH, note(f"{steps}## Index\n\n" + "A page about releases.\n\n" * pages))
    assert [each.kind for each in api.propose(repo.root).proposals] == proposed


def test_a_list_of_projects_does_not_say_a_rule_that_names_one_of_them(repo):
    name = "Shop.DistributedLocks.Tests.Harness"
    repo.write("CLAUDE.md", f"- [{name}](tests/{name}) — lock conformance\n")
    repo.write(PATH, note("Do not implement RedLock in `Shop.DistributedLocks.Redis`."))
    assert repo.lint("promote", PATH, "--yes").code == 0


def test_a_rule_is_said_though_its_subject_is_a_link(repo):
    repo.write(
        "CLAUDE.md", "- Always cap the [importer](docs/importer.md)'s [retries](docs/r.md) at three.\n"
    )
    repo.write(PATH, note(RULE))
    assert "already said in CLAUDE.md:1" in repo.lint("promote", PATH).err


def test_a_passage_that_would_not_be_proposed_is_called_a_guess(repo):
    repo.write(PATH, note("Add a test for the importer's retry limit."))
    assert "may not be its lesson" in repo.lint("promote", PATH).out


def test_a_learning_for_one_agent_is_not_given_to_all(repo):
    path = repo.write(path_of("review"), note("Never edit the files under review.", "agent: reviewer"))
    assert repo.json("promote")["skipped"] == [{"path": path, "reason": "only for the agent reviewer"}]
    assert repo.lint("promote", path, "--yes").code == 1
    assert repo.lint("promote", path, "--to", ".claude/agents/reviewer.md", "--yes").code == 0


@pytest.mark.parametrize(("is_stale", "reasons"), [(True, []), (False, ["confirmed 1 time"])])
def test_a_confirmation_is_a_reason_unless_it_closes_a_stale_item(repo, is_stale, reasons):
    repo.write("src/warm.py", "def warm_cache(): pass\n")
    path = repo.write(path_of("timings"), note("The run took 41 minutes, of which `src/warm.py` took 12."))
    repo.commit()
    if is_stale:
        repo.git("rm", "src/warm.py")
        repo.commit()
    repo.lint("review", "--keep", path)
    assert [entry["reasons"][0] for entry in repo.json("promote")["needs_rule"]] == reasons


@pytest.mark.parametrize(("other_lessons", "is_rediscovered"), [(0, True), (6, False)])
def test_a_lesson_split_out_of_a_longer_note_is_no_rediscovery(repo, other_lessons, is_rediscovered):
    body = RULE + "\n\nThe label printer drops its queue after an update." * other_lessons
    repo.write(PATH, note(body, topic="Importer retries"))
    repo.write(
        "thoughts/shared/learnings/2026-04-01-bo-cap.md", note(RULE, "date: 2026-04-01", "Importer retries")
    )
    assert ("rediscovered" in repo.lint("promote", "--format", "json").out) == is_rediscovered


LESSONS = {
    "zebra": "Always feed hay before dawn.",
    "camel": "Never saddle in rain.",
    "otter": "Always filter pond water.",
    "heron": "Never ring nestlings.",
    "koala": "Always plant eucalyptus shade.",
    "moose": "Never trim velvet antlers.",
    "gecko": "Always mist terrarium glass.",
}
STEPS = "## Steps\n\n1. Bump the version.\n2. Tag the commit.\n3. Push the tag."
PURGE = "Always purge the edge cache and warm the search index after a deploy to staging."
LIKE_PURGE = {"CLAUDE.md": "- Purge the edge cache when pricing changes.\n"}
GUESS = "Add a test for the importer's retry limit."
INSTRUCTION = "its lesson is an instruction"
TWIN = path_of("twin")


def make_proposer(repo, files, **known):
    for path, text in files.items():
        repo.write(path, text)
    return Proposer(Collection(repository.Repository(str(repo.root))), **known)


def decide(proposer):
    return proposer.decide_promotion(proposer.collection.record(PATH))


def request(proposer, **asked):
    return proposer.plan_on_request(proposer.collection.record(PATH), PromoteOptions(**asked))


def offered(state, detail, text):
    return Promotion(PromotionState(state), detail, text, ("CLAUDE.md",), kind="rule")


def withheld(detail):
    return Promotion(PromotionState.WITHHELD, detail)


@pytest.mark.parametrize(
    ("text", "files", "promotion"),
    [
        (note(RULE), {}, offered("proposed", INSTRUCTION, RULE)),
        (note(RULE, "promoted_to: CLAUDE.local.md"), {}, offered("proposed", INSTRUCTION, RULE)),
        (note(RULE, topic="How many retries?"), {}, offered("proposed", INSTRUCTION, RULE)),
        (note(PURGE), LIKE_PURGE, offered("draft", "it is much like CLAUDE.md:1", PURGE)),
        (note(front=f"rule: {PURGE}"), LIKE_PURGE, offered("proposed", "its author wrote a rule", PURGE)),
        (note(PURGE, "promoted_to: CLAUDE.local.md"), LIKE_PURGE, offered("proposed", INSTRUCTION, PURGE)),
        (
            note("Never use moment for dates."),
            {"CLAUDE.md": "- Use moment for dates.\n"},
            offered("proposed", f"{INSTRUCTION}; compare it with CLAUDE.md:1", "Never use moment for dates."),
        ),
        (
            note(GUESS, "severity: high"),
            {},
            offered(
                "draft",
                "its severity is high; this passage may not be its lesson;"
                " to choose the words, add `rule:` to its frontmatter",
                GUESS,
            ),
        ),
        (
            note(STEPS, "applies_when: releasing"),
            {},
            Promotion(
                PromotionState.PROPOSED,
                "it is a repeatable procedure",
                STEPS.removeprefix("## Steps\n\n"),
                (".claude/skills/retries/SKILL.md",),
                kind="skill",
                description="Retry limits. Use when: releasing",
            ),
        ),
        (STORY, {}, Promotion(PromotionState.NEEDS_RULE, "no sentence of it stands alone as a rule")),
        (
            note(RULE),
            {"CLAUDE.md": f"# Shop\n\n- {RULE}\n"},
            Promotion(PromotionState.SAID, "already said in CLAUDE.md:3", files=("CLAUDE.md",), line=3),
        ),
        (
            note(RULE),
            {TWIN: note(RULE, "promoted_to: AGENTS.md")},
            Promotion(PromotionState.SAID, f"nearly the same as {TWIN}", files=("AGENTS.md",)),
        ),
        (
            note(RULE, "promoted_to: [CLAUDE.local.md, a.md]"),
            {},
            Promotion(
                PromotionState.PROMOTED,
                "already promoted to CLAUDE.local.md, a.md",
                files=("CLAUDE.local.md", "a.md"),
            ),
        ),
        (note(RULE, "status: deprecated"), {}, withheld("deprecated")),
        (note(RULE, "promote: false"), {}, withheld("dismissed")),
        (note(RULE, "type: question"), {}, withheld("an open question")),
        (note("The importer broke on Tuesday.", topic="Why did it break?"), {}, withheld("an open question")),
        (
            note(RULE),
            {"CLAUDE.md": "```\n"},
            withheld("the instruction file ends inside a code fence or a comment; close it first"),
        ),
    ],
)
def test_each_learning_has_one_promotion_state(repo, text, files, promotion):
    assert decide(make_proposer(repo, {PATH: text} | files)) == promotion


def test_the_caller_may_vouch_that_a_learning_has_no_error_and_is_not_stale(repo):
    repo.write("src/seed.py", "seed")
    repo.write(PATH, note("Always run `src/seed.py` before the importer.", "date: soon"))
    repo.commit()
    repo.git("rm", "src/seed.py")
    repo.commit()
    assert decide(make_proposer(repo, {})).detail.startswith("has 1 error (")
    assert decide(make_proposer(repo, {}, error_free=[PATH])) == withheld("stale: src/seed.py was deleted")
    assert decide(make_proposer(repo, {}, error_free=[PATH], fresh=[PATH])).is_on_offer


def test_five_are_proposed_and_each_other_shared_learning_has_its_reason(repo):
    files = {
        path_of(name): note("It broke.", f"rule: {rule}\npriority: {100 - 15 * rank}", name)
        for rank, (name, rule) in enumerate(LESSONS.items())
    }
    files[TWIN] = files[path_of("zebra")].replace("priority: 100", "priority: 99")
    files[path_of("mine", "ana")] = note(RULE)
    files[path_of("open")] = note(RULE, "type: question")
    shortlist = make_proposer(repo, files).shortlist()
    assert [proposal.topic for proposal in shortlist.proposals] == list(LESSONS)[:5]
    assert shortlist.skipped == [
        Skipped(path_of("open"), "an open question"),
        Skipped(TWIN, f"nearly the same as {path_of('zebra')}"),
        Skipped(path_of("moose"), "others rank higher"),
        Skipped(path_of("gecko"), "others rank higher"),
    ]
    assert shortlist.obstacles == []


def test_a_rule_is_asked_of_five_at_most_the_newest_first_and_of_no_twin(repo):
    files = {
        path_of(name): note(f"The {name} escaped.", f"severity: high\ndate: 2026-03-{20 - age}", name)
        for age, name in enumerate(LESSONS)
    }
    files[TWIN] = files[path_of("zebra")]
    shortlist = make_proposer(repo, files).shortlist()
    assert [lacking.topic for lacking in shortlist.needs_rule] == list(LESSONS)[:5]
    assert sorted(skipped.path for skipped in shortlist.skipped) == sorted(files)


def test_without_evidence_the_better_wording_ranks_first(repo):
    files = {
        path_of("a"): note("Always run `src/seed.py` first.", topic="Seeds"),
        path_of("b"): note("Always run `src/gone.py` first.", topic="Imports"),
        "src/seed.py": "",
    }
    assert [proposal.topic for proposal in make_proposer(repo, files).shortlist().proposals] == [
        "Seeds",
        "Imports",
    ]


def test_one_obstacle_is_told_once_however_many_it_holds_back(repo):
    files = {path_of(name): note(front=f"rule: {LESSONS[name]}", topic=name) for name in ("zebra", "camel")}
    shortlist = make_proposer(repo, files | {"CLAUDE.md": "<!-- Generated by a tool -->\n"}).shortlist()
    obstacle = "CLAUDE.md is generated; name its source or another file with `promotion.target` or --to"
    assert shortlist.obstacles == [obstacle]
    assert sorted(shortlist.skipped) == [Skipped(path, obstacle, obstacle=True) for path in sorted(files)]


@pytest.mark.parametrize(
    ("front", "asked", "reason"),
    [
        ("promote: false", {}, "dismissed"),
        ("type: question", {}, "an open question"),
        ("agent: [reviewer, planner]", {}, "only for the agent reviewer, planner"),
        ("", {"text": "Never inline web fonts."}, "already said in CLAUDE.md:1"),
        ("topic: Inline web fonts", {}, "already said in CLAUDE.md:1"),
    ],
)
def test_force_overrules_a_doubt(repo, front, asked, reason):
    proposer = make_proposer(repo, {PATH: note(RULE, front), "CLAUDE.md": "- Never inline web fonts.\n"})
    assert request(proposer, **asked) == Skipped(PATH, f"{reason}; --force promotes it anyway")
    assert request(proposer, **asked, force=True).text == asked.get("text", RULE)


def test_force_overrules_a_flaw_in_the_wording_but_no_retirement(repo):
    wording = {"text": "This must be capped at three.", "force": True}
    assert request(make_proposer(repo, {PATH: note(RULE)}), **wording).reasons == ["you asked for it"]
    retired = make_proposer(repo, {PATH: note(RULE, "status: deprecated")})
    assert request(retired, **wording) == Skipped(PATH, "deprecated")


@pytest.mark.parametrize(
    ("text", "asked", "target"),
    [
        (note("Never inline web fonts."), {"scope": "user"}, "~/.claude/CLAUDE.md"),
        (note(topic="Inline web fonts"), {"text": RULE}, "CLAUDE.md"),
        (note(topic="Inline web fonts"), {"rule": RULE}, "CLAUDE.md"),
    ],
)
def test_what_is_said_holds_back_neither_a_users_copy_nor_new_words_on_the_topic(repo, text, asked, target):
    proposal = request(make_proposer(repo, {PATH: text, "CLAUDE.md": "- Never inline web fonts.\n"}), **asked)
    assert [change.path for change in proposal.changes] == [target, PATH]
    assert proposal.changes[-1].before == text.encode()


def test_only_the_promoted_learning_that_it_supersedes_is_named_as_staying(repo):
    files = {
        PATH: note(RULE, f"supersedes: [{path_of('a')}, {path_of('b')}]"),
        path_of("a"): note("Never saddle in rain.", "promoted_to: a.md", "Camels"),
        path_of("b"): note("Never ring nestlings.", topic="Herons"),
        path_of("c"): note("Always filter pond water.", "promoted_to: c.md", "Otters"),
        path_of("d"): note("Never drain ponds.", f"supersedes: {path_of('c')}", "Ponds"),
    }
    assert request(make_proposer(repo, files)).reasons == [
        INSTRUCTION,
        f"it supersedes a rule that stays in a.md until `learning-lint promote {path_of('a')} --undo`",
    ]
