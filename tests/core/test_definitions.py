"""In each sample, the lines that the name means begin with `>`, and all others with a space."""

import pytest

from learning_hooks.core.definitions import Definition, Kind, find_definitions, list_definitions

SAMPLES = {
    "a.py#refund": '''
 refund_limit = 3
 # def refund(): in a comment
 @retry
>async def refund(
>    order,
>) -> None:
>    query = """
>def refund():
>select 1
>"""
># a comment at the margin
>
>    return query

 end = refund(1)
 class Other:
     def refund(self): ...
''',
    "a.py#Card.pay": """
 class Cash:
     def pay(self):
         pass
 class Card(Base):
>    def pay(self):
>        pay = 1
     def void(self): ...
""",
    "a.py#pay": """
 class Cash:
>    def pay(self): ...
 class Card:
>    def pay(self): ...
 charge(
   pay=1)
""",
    "a.py#RATES": """
>RATES: dict[str, int] = {
>    "a": 1,
>}
 print(RATES)
""",
    "a.ts#refund": """
 import {
   type refund,
 } from "./b";
 class Gateway {
   run() {
     refund(order, () => {
     });
   }
>  private async refund<T>(order: T): Promise<void> {
>    const pattern = /[`/*]/;
>    log(`
>margin`);
>  }
   other() {}
 }
""",
    "a.js#handler": """
 handler(1);
 const routes = {
>  handler({
>    id,
>  }) {
>    return id;
>  },
 };
""",
    "a.tsx#Page": """
>export const Page = ({
>  id,
>}: Props) => {
>  return <p>Don't {id}</p>;
>};
 export default Page;
""",
    "a.ts#State": """
>export type State =
>  | "on"
>  | "off";
 let state: State;
""",
    "a.go#Server.Run": """
 func Run() {
 }
>func (s *Server[T]) Run(ctx context.Context) error {
>loop:
>	for {
>		query := `
>}
>text`
>	}
>}
 func (c Client) Run() {}
""",
    "a.go#Paid": """
 const (
 \tOpen State = iota
>	Paid
 \tVoid
 )
""",
    "a.rs#Gateway::refund": """
 pub struct Gateway;
 impl<'a, T: Into<u8>> Pay for Gateway<'a, T> {
     #[inline]
>    pub(crate) const fn refund<'b>(&self, quote: &'b str) -> char
>    where
>        T: Copy,
>    {
>        '"'
>    }
 }
 fn refund() {}
""",
    "a.rs#long": """
>fn long()
>-> Result<(), Error> {
>    Ok(())
>}
 fn other() {}
""",
    "a.go#Run": """
>func Run() {}
 func (c Client) Run() {}
""",
    "a.rs#Gateway": """
>pub struct Gateway {
>    id: u8,
>}
 impl Gateway {
 }
""",
    "A.java#refund": """
 class A {
     void run() {
         return refund(1);
     }
>    public static Map<String, Long> refund(int cents) throws IOException {
>        return null;
>    }
 }
""",
    "a.cs#Refund": """
 class A
 {
>    public async Task<int> Refund(int cents)
>    {
>#if DEBUG
>        Log();
>#endif
>    }
 }
""",
    "a.cpp#Gateway::refund": """
>int *Gateway::refund(int cents) {
>  return 0;
>}
 int main() {}
""",
    "a.kt#refund": """
>suspend fun refund(cents: Int) =
>    gateway.send(cents)
 fun other() {}
""",
    "a.rb#paid?": """
 class Order
>  def self.paid?
>    true
>  rescue Timeout
>    false
>  end
 end
""",
    "a.ex#refund": """
 defmodule Pay do
>  def refund(0), do: :ok
>  def refund(cents) do
>    cents
>  end
 end
""",
    "bin/deploy#upload": """
>upload() {
>  cat <<EOF
>margin
>EOF
>}
 upload
""",
    "Makefile#seed-db": """
 .PHONY: seed-db
>seed-db: build
>	./seed
 test: seed-db
""",
    "ci.yml#jobs.test.steps": """
 jobs:
   lint:
     steps:
     - run: ruff
   test:
>    steps:
>    - run: pytest
>    # then
>    - run: mypy
     name: Test
""",
    "ci.yml#runs-on": """
 steps:
>  - runs-on: linux
   - name: other
""",
    "package.json#scripts.gen:types": """
 {
   "scripts": {
>    "gen:types": "tsc -d",
     "test": "vitest"
   }
 }
""",
    "renovate.json5#rules": """
 {
   ignore: ['dist/**'],
>  rules: [],
 }
""",
    "pyproject.toml#tool.ruff": """
 [project]
 name = "a"
>[tool.ruff]
>select = [
>  "E",
>]
 [tool.mypy]
""",
    "pyproject.toml#project.name": """
 [project]
>name = "a"
 version = "1"
""",
    "README.md#set-up--run": """
 # Shop
>## Set up & `run`
>```sh
># not a heading
>```
>### Windows
>Text.
 ## Test
""",
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("anchor", SAMPLES)
def test_a_definition_runs_to_the_end_of_its_block(anchor, line_end):
    path, _, name = anchor.partition("#")
    lines = SAMPLES[anchor].split("\n")
    text = line_end.join(line[1:] for line in lines)
    numbers = []
    for definition in find_definitions(path, text, name):
        numbers.extend(range(definition.first, definition.last + 1))
    assert numbers == [number for number, line in enumerate(lines, 1) if line.startswith(">")]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "from pay import refund\nrefund(1)\ndef refund_all(): ...\n"),
        ("a.py", '"""\ndef refund():\n"""\n'),
        ("a.ts", "await refund(1);\nrefund(2);\n/*\nfunction refund() {}\n*/\n"),
        ("a.ts", "import type refund from 'a';\n"),
        ("a.md", "A refund takes a day.\n"),
    ],
)
def test_a_use_is_no_definition(path, text):
    assert find_definitions(path, text, "refund") == []


def test_every_definition_is_listed_with_those_around_it():
    definitions = list_definitions("a.py", "LIMIT = 3\nclass Card:\n    def pay(self):\n        return 1\n")
    assert [definition.names for definition in definitions] == [("LIMIT",), ("Card",), ("Card", "pay")]


def outline(path, text):
    return [
        (".".join(found.names), found.kind, found.first, found.last) for found in list_definitions(path, text)
    ]


def test_sections_are_listed_with_their_level_and_without_the_frontmatter():
    text = "---\n# a comment\ntitle: Shop\n---\n# Shop\n\n## Pay\nText.\n### Cards\n\n# Help\nText.\n\n"
    assert list_definitions("a.md", text) == [
        Definition(("Shop",), Kind.DECLARATION, 1, 5, 10),
        Definition(("Pay",), Kind.DECLARATION, 2, 7, 10),
        Definition(("Cards",), Kind.DECLARATION, 3, 9, 10),
        Definition(("Help",), Kind.DECLARATION, 1, 11, 12),
    ]


def test_a_section_may_start_on_the_first_line():
    assert outline("a.md", "# Shop\nText.") == [("Shop", Kind.DECLARATION, 1, 2)]


@pytest.mark.parametrize(
    ("path", "text", "definitions"),
    [
        (
            "a.py",
            "LIMIT = 3\nclass Card:\n    fee = 1\n    if fee:\n        pass\n    else:\n        pass",
            [
                ("LIMIT", Kind.DECLARATION, 1, 1),
                ("Card", Kind.DECLARATION, 2, 7),
                ("Card.fee", Kind.MEMBER, 3, 3),
            ],
        ),
        (
            "a.rs",
            "impl Card {\n    fn pay() {}\n}",
            [("Card", Kind.EXTENSION, 1, 3), ("Card.pay", Kind.DECLARATION, 2, 2)],
        ),
        ("a.go", "const (\n\tOpen\n\t\tdeeper\n)\nbare", [("Open", Kind.MEMBER, 2, 3)]),
        (
            "a.toml",
            "top = 1\n[tool]\nlist = [\n  [1]\n]",
            [
                ("top", Kind.DECLARATION, 1, 1),
                ("tool", Kind.DECLARATION, 2, 5),
                ("tool.list", Kind.DECLARATION, 3, 5),
            ],
        ),
        (
            "a.yml",
            "- name: a\n  run: b\n- with:\n   key: c",
            [
                ("name", Kind.DECLARATION, 1, 1),
                ("run", Kind.MEMBER, 2, 2),
                ("with", Kind.DECLARATION, 3, 4),
                ("with.key", Kind.MEMBER, 4, 4),
            ],
        ),
        ("a.yml", "def refund", []),
        ("a.py", "[first]\nprint refund(1)", []),
        ("a.ts", "/* one\ntwo */\nrefund(now()): void {\n}", [("refund", Kind.DECLARATION, 3, 4)]),
    ],
)
def test_each_definition_has_its_kind_and_lines(path, text, definitions):
    assert outline(path, text) == definitions


@pytest.mark.parametrize(
    "text", ["paid ? refund(order) : null", "first, refund(order) {", "refund(order, {", "refund(now()) + {"]
)
def test_a_call_inside_an_expression_defines_no_method(text):
    assert find_definitions("a.ts", text, "refund") == []


def test_a_name_of_only_signs_means_nothing():
    assert find_definitions("a.py", "def refund(): ...", "()") == []
