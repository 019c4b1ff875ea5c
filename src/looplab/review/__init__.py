"""The reviewer: a trail and three written answers in, a sceptical review out. Start with reviewer.py."""
