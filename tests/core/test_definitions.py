"""In each sample, the lines that the name means begin with `>`, and all others with a space."""

import pytest

from learning_hooks.core.definitions import find_definitions, list_definitions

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
