import pytest

from learning_hooks.prose.quoted_errors import list_quoted_errors
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.secrets.shown import Shown
from learning_hooks.triggers.error_output import Output, find_for_error
from tests.notes import PATH, learning, note, path_of


def is_repeated(text, output):
    return any(map(Output(output).score_quote, list_quoted_errors(Shown(learning(text)))))


@pytest.mark.parametrize(
    ("text", "output"),
    [
        (note(front="symptoms: database is locked"), "a.b.c.OperationalError: (x.Y) database is locked (5)"),
        (note(front="symptoms: [ECONNRESET]"), "Error: read ECONNRESET"),
        (note(front="symptoms: exit code 137"), "Command failed with exit code 137."),
        (note(front="symptoms: ['Compile error: too few results']"), "a/b.go:6:2: too few results"),
        (note("It failed with `database is locked`."), "sqlite3.OperationalError: database is locked"),
        (note('We saw "cannot open\nthe ledger at 12".'), "\x1b[31mCannot open the ledger at 977\x1b[0m"),
        (
            note("```\nsrc/a.ts(3,4): error: no port for 'pump'\n```"),
            "lib/b.ts(9,1): error: no port for 'pump'",
        ),
        (note("```python\nrun()\n# KeyError: 'ledger'\n```"), "E   KeyError: 'ledger'"),
        (note(topic="Mend BLE001 by naming the exception"), "a.py:8:1: BLE001 Do not catch blind exception"),
        (note("It said `the pump is not primed`."), "noise\n" * 20_000 + "the pump is not primed"),
        (note("Unseal it, or it says `the vault is sealed`."), "Error: the vault is sealed"),
        (note(front="symptoms: 数据库已锁定"), "错误：数据库已锁定。"),
        (
            note("`ENOTDIR: not a directory, mkdir '.a/skills/b'`"),
            "ENOTDIR: not a directory, mkdir '.a/skills/c'",
        ),
        (note('It said "the pump is not primed".'), 'HTTP 400 {"error":"The pump is not primed yet."}'),
        (note("`Error: Theme dark is not in this bundle`"), "Error: Theme `dark` is not in this bundle."),
        (note('It logs "Unclosed client session".'), "Unclosed client session\nclient: <x>"),
        (note('`ENOENT reading "/a/b/node_modules/react"`'), 'error: ENOENT reading "/c/node_modules/react"'),
        (note(front="symptoms: It fails with '`a` or `b` must be set' at times"), "`a` or `b` must be set"),
        (note("`the pump is not primed`"), "Command failed with exit code 2: the pump is not primed"),
        (note("```js\nthrow new Error(`No pump is primed: ${x}`)\n```"), "Error: No pump is primed: 3"),
        (
            note(front="symptoms: On Mondays our build stops with invalid element at key pump in schema"),
            "Error: Invalid element at key 'pump' in schema",
        ),
        (
            note("```\nERROR: node B: the pump was never primed\n```"),
            "09:11 ERROR job: the pump was never primed",
        ),
        (note("`Could not resolve './index-<hash>' in a.ts`"), "Could not resolve './index-Dk3v' in a.ts"),
        (note("```\nEXCEPTION_ACCESS_VIOLATION (0xC05)\n```"), "EXCEPTION_ACCESS_VIOLATION (0xC05)"),
        (note(front="symptoms: cannot pickle local object"), "AttributeError: Can't pickle local object 'a'"),
        (
            note("It says `Method not found`."),
            '{"id": 7, "error": {"code": -1, "message": "Method not found"}}',
        ),
        (note('It said "Ledger key required".'), '{"error":"Ledger key required"}'),
        (note('It stops with "unbound variable".'), "a.sh: line 8: depth: unbound variable"),
        (note(front="symptoms: 'pump: command not found — not installed'"), "sh: 1: pump: command not found"),
        (note("`the pump is not primed (seen on Mondays only)`"), "Error: the pump is not primed"),
        (note(front="symptoms: 'ERROR 42703: column does not exist'"), 'ERROR: column "a" does not exist'),
        (
            note("`Failed to read the rota of night shift 'north'`"),
            "RotaError: Failed to read the rota of night shift 'south'",
        ),
        (
            note("`Error: no seal on... (retry 3 of 5)` or `… the valve has no seal`"),
            "E: the valve has no seal",
        ),
        (note("```js\nif (!a) log.error('Pump has run dry')\n```"), "[12:01] Pump has run dry"),
    ],
    ids=range(34),
)
def test_the_same_error_is_recognised(text, output):
    assert is_repeated(text, output)


@pytest.mark.parametrize(
    ("body", "output"),
    [
        ("It said `Cannot find module 'pump'`.", "Cannot find module 'valve'"),
        ("It said `Module not found`.", "Module not found: Can't resolve 'valve'"),
        ("It said `pump is not a function`.", "TypeError: valve is not a function"),
        ("It said `AssertionError: assert 0 > 0`.", "AssertionError: assert 1 == 2"),
        ("It said `Command failed with exit code 1`.", "ELIFECYCLE Command failed with exit code 1."),
        ("`Request failed with status code 401`", "Error: Request failed with status code 500"),
        ("It said `No such file or directory`.", "Error: a.txt: No such file or directory"),
        ("The database is locked at night.", "Error: the database is locked at night"),
        ("It is `not found`.", "Content not found:"),
        ("`Process completed with exit code 101`", "Error: Process completed with exit code 137"),
        ("`npm run build` failed.", "> npm run build\nerror: the disk is full"),
        ("```js\nthrow new Error(not a pump)\n```", "  throw new Error(not a pump)"),
        ("It said `does not exist`.", 'ERROR: column "a" does not exist'),
        ("It said `Permission denied` and `Build failed`.", "a.sh: Permission denied\nBuild failed"),
        (
            "`Cannot read properties of undefined (reading 'pump')`",
            "TypeError: Cannot read properties of undefined (reading 'valve')",
        ),
        (
            "`Argument of type 'Pump' is not assignable to parameter of type 'Seal'`",
            "error TS2345: Argument of type 'string' is not assignable to parameter of type 'number'",
        ),
        ("<!-- `the pump is not primed` -->", "the pump is not primed"),
    ],
)
def test_another_error_is_not(body, output):
    assert not is_repeated(note(body), output)


@pytest.mark.parametrize(
    ("name", "output", "is_found"),
    [
        ("PumpNeverPrimed", "E   pumps.errors.PumpNeverPrimed: number 4", True),
        ("EUNPRIMEDPUMPING", "npm ERR! code EUNPRIMEDPUMPING", True),
        ("pump-never-primed", "error: pump-never-primed\n\nhint: prime it", True),
        ("ModuleNotFoundError", "ModuleNotFoundError: No module named 'valve'", False),
        ("PumpNeverPrimed", "error: PumpNeverPrimed has no field size", False),
    ],
)
def test_an_errors_own_rare_name_is_enough(name, output, is_found):
    assert is_repeated(note(f"It stops with `{name}`."), output) == is_found


def list_given(repo, text):
    return [record.path for record in find_for_error(Collection(Repository(str(repo.root))), text)]


def test_a_declared_symptom_comes_first_and_a_retired_learning_never(repo):
    repo.write(PATH, note(front="symptoms: database is locked"))
    repo.write(path_of("quotes"), note("The job failed with `database is locked`."))
    repo.write(path_of("old"), note(front="symptoms: database is locked\nstatus: stale"))
    assert list_given(repo, "Error: database is locked") == [PATH, path_of("quotes")]
    assert list_given(repo, "") == []


@pytest.mark.parametrize(
    ("output", "notes", "expected"),
    [
        ("a.ts(4,1): error TS2307: Cannot find module '/ci/dist/pump/static'", 1, 1),
        ("a.ts(4,1): error TS2307: Cannot find module 'pump/static'", 3, 0),
        ("a.ts(4,1): error TS2307: Cannot find module 'valve'\npump/static built", 1, 0),
        ("pump/static(4,1): error TS2307: Cannot find module 'valve'", 1, 0),
        ("a.ts(4,1): error TS2322: 'pump/static' is not a number", 1, 0),
    ],
)
def test_an_error_that_is_quoted_in_two_pieces(repo, output, notes, expected):
    for number in range(notes):
        repo.write(path_of(str(number)), note("The build gave `TS2307`.\n\nIt lacked `../pump/static`."))
    assert len(list_given(repo, output)) == expected


@pytest.mark.parametrize(
    ("text", "output", "is_given"),
    [
        (note("`Module not found: .../dist/pump.ts`"), 'error: Module not found "/opt/a/dist/pump.ts"', True),
        (
            note("`Module not found: .../dist/pump.ts`"),
            'error: Module not found "/opt/a/dist/seal.ts"',
            False,
        ),
        (
            note('`bin/pump-ctl` gave "No such file or directory"'),
            "/a/bin/pump-ctl: No such file or directory",
            True,
        ),
        (note(front="symptoms: 401 on /api/pumps/mine"), "GET /api/pumps/mine 401", True),
        (note(front="symptoms: 401 on /api/pumps/mine"), "GET /api/pumps/mine 404", False),
        (
            note("`prime_pump` in `pump.py` gave `SealError`."),
            "pump.py:3: in prime_pump\nSealError: dry",
            True,
        ),
        (note("`prime_pump` in `pump.py` gave `SealError`."), "pump.py:3: in drain\nSealError: dry", False),
        (note("`prime_pump` in `pump.py` gave `SealError`."), "pump.py:3: in prime_pump\nKeyError: 1", False),
    ],
    ids=range(8),
)
def test_a_common_error_needs_a_name_that_the_learning_gives(repo, text, output, is_given):
    repo.write(PATH, text)
    assert list_given(repo, output) == ([PATH] if is_given else [])
