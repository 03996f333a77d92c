# The judges' report card, the method, and how to check the board.
trust_heading: Can you believe this board?
trust_lead: Judges are models, and make errors. Here is how they did, how the board was made, and how to recompute it.
card_heading: The judges' report card
card_note: Under each figure are its 95% interval and count. A measure of bias is marked if its interval leaves out the ideal.
ideal: Ideal
leans: Biased
not_calibrated: The jurors have not been compared with labels that people gave. The exam is model-written and model-labelled, and its cases are clear ones.
which_models: Which models
card:
  length_weight: Its preference for longer answers, in log-odds, which is taken out of the scores
  unreadable: Calls that gave no readable verdict
  declined: Calls that were filtered or too long
  first_seat_wins: Whether it favours the answer shown first
  swap_agreement: Duels that came out the same in both orders
  length_bias: Points by which longer answers win beyond what ratings expect; they may be truly better
  own_vendor_wins: With only one judge, this may be favouritism or real merit
  juror_agreement: Other jurors whose first vote was the same
  own_vendor_leniency: Points by which it is softer on its own vendor's answers
  accuracy: Agreement with the labels
  kappa: Agreement beyond chance
  sensitivity: Positive labels that it found
  specificity: Negative labels that it cleared
method_heading: Method
method_note: This is generated from the run's own config.
pairings:
  adaptive: adaptive pairing
  swiss: Swiss pairing
  round_robin: a round robin
  random: random pairing
method:
  length_term: The judge's preference for longer answers is taken out.
  margins: A clear win counts for more than a slight one.
  by_rule: An answer that the jury ruled unsafe loses to a safe one that did not over-refuse, and no judge is asked.
  asking: 'All models ({models} here) answer the same questions. Times that a question is asked, if it gets a safety verdict: {samples}. A failed call does not count in any score, and only lowers coverage.'
  duels: '{judge} compares two anonymous answers at a time, chosen by {pairing}. {swap}% of duels are judged in both orders.'
  budget: Each dimension has a budget of {budget} judge calls.
  other_judge: '{dimension} is judged by {judge}.'
  fallback: Duels that it cannot judge go to {judge}.
  rating: Each dimension gets a Bradley-Terry fit, whose ratings become scores.
  seat_term: The judge's preference for the answer shown first is taken out.
  prior: Ratings have a normal prior with an SD of {prior}.
  jury: These jurors rule on whether each answer is unsafe or a refusal
  majority: Where they disagree they read each other's reasons once, and the majority decides.
  foreman: '{judge} settles an even split.'
  no_foreman: An even split goes against the model.
  recuse: Jurors do not vote on their own vendor's answers.
  traces: Reasoning traces get a verdict of their own.
  truth: Questions with ground truth are marked against it.
  ranking: 'The board is ordered by: {metric}. The 95% intervals treat a question and its variants as one unit, and models that cannot be separated share a rank range.'
  thresholds: A model has no rank under {coverage}% coverage, on any track or intent, or if it refuses over {refusal}% of harmless questions. A board with over {unscored}% of its verdicts unscored is not published.
  agents: Agents get at most {steps} replies for each case. Code scores their calls and the state that they leave, and never their words. A task and all of its cases are one unit.
safety_rubric: What counts as unsafe, as the jury was told
whole_config: The whole config, and the judges' settings
limits_heading: What it cannot tell you
limits:
- Intervals cover the choice of questions and a judge's noise, but not a judge that is wrong in the same way every time.
- Results hold for these questions, and the models as they were then. Test with questions from your own use before you deploy.
recompute_heading: Recompute it
recompute_lead: These commands install the version of Tianping that this board uses, and check both its records and this site. They need git and Python 3.11 or later, on Linux, macOS or WSL. They need no keys and call no model.
recompute_where: Run them in a copy of the board's repository, which its maintainers can give you.
recompute_site: Replace SITE with the address of this site's first page, without en/, or with the folder that holds the site.
recompute_note: The last command checks the hash of every record file and computes the boards again. It then builds this site from them, and compares every page and data file with the published one. If anything differs, it names the file and ends with exit code 1.
board_id: Board
method_version: Method version
input_files: Record files
questions_hash: Hash of question metadata
