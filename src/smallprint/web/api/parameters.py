"""Inputs that several routes take, bounded so that both databases accept them."""

from typing import Annotated

from pydantic import Field

Id = Annotated[int, Field(ge=1, lt=2**31)]
PageNumber = Annotated[int, Field(ge=1, le=1_000_000)]
Limit = Annotated[int, Field(ge=1, le=200)]
Words = Annotated[str, Field(max_length=300, pattern=r"^[^\x00]*$")]

DEFAULT_LIMIT = 50
