import typer


def command() -> None:
    """Say what is wrong with the set-up or the chosen model, and how to fix it."""
    from looplab.course.health import findings

    well = True
    for finding in findings():
        print(f"{'PROBLEM' if finding.fix else 'ok':8}{finding.text}", flush=True)
        if finding.fix:
            print(f"{'':8}Fix: {finding.fix}")
            well = False
    raise typer.Exit(0 if well else 1)
