"""Answers to a question, as spans of a context of any length."""

from spanwise.answers.answerer import Answerer, QuestionError, question_limit, question_of, question_windows

__all__ = ["Answerer", "QuestionError", "question_limit", "question_of", "question_windows"]
