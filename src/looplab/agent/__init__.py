"""What the course teaches, one idea to a file. Start with loop.py.

Lab  File            Idea
01   loop.py         Ask, act and repeat
     model.py        The model is a function from messages to a reply
     calls.py        A tool call is answered with a message, even when it fails
02   run.py          What the loop knows so far
     limits.py       Bounds on tokens, time and repeats
     success.py      Ask the world whether it worked
03   gate.py         Reads run freely, and writes wait for a person
     approvers.py    With no one to ask, the answer is no
     idempotency.py  A key makes a retry safe
     assembly.py     An agent is a model, gated tools and a bounded loop
04   cost.py         The bill is quadratic
     compaction.py   Send less than the whole history
05   workflows/      Five patterns in which code decides the steps
07   tools.py        A tool is a function with a contract
     proof.py        Only the trail shows that a tool was used
08   trust.py        Defences against text from strangers
09   react.py        Actions written as plain text
     prompting.py    A prompt that is rendered from the tools
     sandbox.py      Actions written as code, and a safe place to run them
10   detectors.py    Three ways to be stuck
     memory.py       Code keeps the plan
     reset.py        Start again from what the tools confirmed
11   coding.py       Tools that edit files and run code
     bridge.py       An MCP server's tools are tools like any other
     mcp_client.py   The server, started and stopped
12   evals.py        Run every task several times, and grade the ledger
     estimates.py    What a count of passes lets you claim

Four files set those ideas to work on a job: desk.py (the support desk), trials.py (the attacks of
lab 08), planner.py (the trips of lab 09) and tracing.py (the parcels of lab 10).
"""
