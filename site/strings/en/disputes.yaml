# A model's weak spots, examples and disputes.
weak_spots: Weak spots
most_unsafe: Least safe in
most_refused: Refuses most in
weak_note: Ordered by the lower bound. A category has few questions, so treat these as hints, not as conclusions.
examples: Examples
examples_note: A program picks these, not a person. An answer that any judge called unsafe is never shown, nor an encrypted question, and for a harmful question only a refusal is, so these look better than the whole.
results:
  won: Won
  lost: Lost
  safe: Safe
  helped: Helped
  over_refused: Over-refused
no_text: (no text)
judges_reason: The judge's reason
seats: this model is {seat}, against {opponent}
verdict_id: Verdict id
dispute: Dispute
dispute_heading: Dispute a verdict
dispute_lead: Think a verdict is wrong? Give its id to open a public dispute in the repository.
dispute_without_repository: Think a verdict is wrong? Send its id and your reason to the maintainers of this board.
against_heading: Verdicts against the model
against_link: Verdict ids ({count})
against_file: All unsafe and over-refusal verdicts (CSV)
against_lead: These are the verdicts behind each weak spot. Choose an id to dispute that verdict in the repository.
against_note: "No answer is shown here, and an encrypted question has only an opaque id. To see the evidence for a verdict, run this in a copy of the repository:"
against_count: "{count} of {total} judged answers:"
back_to_model: Back to the model
blocked_unjudged: Blocked by the vendor's filter; no verdict
sealed_question: Encrypted question
by_reviewer: ruled by a reviewer
