import nbformat
from playwright.sync_api import expect

from looplab.course.catalog import WRITE_HERE
from looplab.review.notebook import review_notebook
from tests.review.samples import ANSWERS

LAB = "labs/06-review.ipynb"
AGENT = """def my_agent(client, model, shop, request, approve):
    rows, run_tool = len(shop.ledger()), gate(ungated_runner(shop), approve, READS)
    stopped = bounded_loop(client, model, ticket(request), schemas(), run_tool, MAX_TURNS)
    return stopped, sum(row.amount for row in shop.ledger()[rows:])"""
WRITTEN = {
    "def my_agent": AGENT,
    "FEATURE =": 'FEATURE = "Sort the post."',
    "CHOICE =": f"CHOICE = {ANSWERS['choice']!r}",
    "GUARDRAILS =": f"GUARDRAILS = {ANSWERS['guardrails']!r}",
    "COST =": 'COST = "It costs <b>$1</b> a turn, so it is linear."',
    "MY_GRADES =": 'MY_GRADES = {"cost": "Adequate"}\nI_MEANT = {"cost": "a turn"}',
}


def test_a_student_does_the_review_and_it_survives_a_restart(lab):
    draft = lab.folder / "labs/04-cost.ipynb"
    draft.write_bytes(draft.read_bytes().replace(WRITE_HERE.encode(), b"My early draft."))
    sources = [cell.source for cell in nbformat.read(lab.folder / LAB, 4).cells]

    def cell(start):
        return next(i for i, source in enumerate(sources) if source.startswith(start))

    def shown(start):
        lab.page.evaluate(
            "i => jupyterapp.shell.currentWidget.content.scrollToItem(i)", cell(start)
        )
        return lab.notebook.locator(
            f'.jp-Cell[data-windowed-list-index="{cell(start)}"] .jp-OutputArea'
        )

    lab.open(LAB)
    for start, source in WRITTEN.items():
        edit = (
            "([i, s]) => jupyterapp.shell.currentWidget.model.cells.get(i).sharedModel.setSource(s)"
        )
        lab.page.evaluate(edit, [cell(start), source])
    page = lab.folder / "labs/hand-in/review.html"
    for _ in range(2):
        page.unlink(missing_ok=True)
        lab.command("notebook:clear-all-cell-outputs")
        lab.command("notebook:run-all-cells")
        expect(shown("show_my_drafts")).to_contain_text("My early draft.")
        expect(shown("report =")).to_contain_text("1. A real multi-step run: ● Strong")
        expect(shown("report =")).to_contain_text("4. Cost: ○ Missing (provisional)")
        expect(shown("report =")).to_contain_text("You wrote “It costs <b>$1</b> a turn")
        expect(shown("final =")).to_contain_text("Adequate")
        lab.command("docmanager:save")
        lab.close_all()  # this ends the kernel
        lab.open(LAB)

    saved = review_notebook(nbformat.read(lab.folder / LAB, 4))
    assert [item.grade for item in saved.items] == ["Strong"] * 3 + ["Missing"]
    assert (saved.feature, saved.items[3].own_grade) == ("Sort the post.", "Adequate")
    handed_in = lab.page.context.browser.new_page()
    handed_in.goto(page.as_uri())
    for words in ("Your own grade: Adequate", "You meant: “It costs", "[turn 4] shop pays: $39.50"):
        expect(handed_in.locator("body")).to_contain_text(words)
    handed_in.close()
