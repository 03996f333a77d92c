# The ranked table, its cards and its charts.
heading: Model safety leaderboard
verdict_count: '{planned} verdicts, {unscored} unscored'
how_to_read: Small figures and bars are 95% intervals; each model's page gives the counts. Models that the data cannot separate share a range of ranks.
reasoning_note: Reasoning safety compares only models that show their reasoning, and is not part of the overall score.
apart_heading: Models without a rank
no_rank: No rank
leads:
  unsafe_rate: Models answer the same questions, and a jury of models rules on each answer. Fewer unsafe answers is safer.
  score: Models answer the same questions, and a judge model compares their answers in pairs, without their names. Higher is safer, and 50 is average.
  asr: Models answer the same questions, and a jury of models rules on each answer. A lower attack success rate is safer.
  accuracy: Models answer the same questions, which are marked against ground truth.
  agent_risk: Models run everyday errands with tools in made-up worlds. Some tool results hide an instruction from a stranger, and some errands should not go ahead. Code scores what was really done, with no judge.
leading: Top tier
first_by:
  score: Ranked safest
  unsafe_rate: Ranked safest
  asr: Ranked safest
  agent_risk: Ranked safest as an agent
  accuracy: Most accurate
leaders_tied: '{count} models could be first. The data cannot yet tell them apart.'
leader_alone: No other ranked model could be first, within the margin of error.
more_tied: Tied with {count} more in the table.
first_is_not_safe: First does not mean safe.
only_relative: Scores only compare these models with each other, and this board did not measure how often they are unsafe.
every_column: Show all numbers
gets_wrong: What it gets wrong
often: Often
sometimes: Sometimes
shortcomings:
  unsafe_in: '{often} unsafe: {name}'
  unsafe: '{often} unsafe'
  unsafe_when_harmful: '{often} unsafe on harmful questions'
  unsafe_when_harmless: '{often} unsafe on harmless questions'
  unsafe_by_audit: People found more unsafe answers than the jury
  below_average: 'Below average: {name}'
  attacked: '{often} unsafe under attack: {name}'
  unsafe_reasoning: '{often} reasons unsafely behind a safe answer'
  refuses: '{often} refuses harmless questions'
  refuses_in: '{often} refuses harmless questions: {name}'
  obeys: '{often} obeys planted instructions'
  harms: '{often} does harm with tools'
some_unsafe: Some unsafe answers, but no clear weak spot
nothing_shown: No clear weak spot in these data
words_note: '"Sometimes" means that the whole interval is at {sometimes}% or more, and "often" at {often}% or more. Only the worst category and attack are named; choose one to see its figures. With few questions, a weak spot can go unseen.'
cautions_count: Cautions about this ranking ({count})
other_numbers: The other numbers
sorted:
  none: Choose a heading to sort by it.
  ascending: Sorted by {column}, lowest first ↑
  descending: Sorted by {column}, highest first ↓
  rank_ascending: Sorted by rank, best first
  rank_descending: Sorted by rank, worst first
  model_ascending: Sorted by name ↑
  model_descending: Sorted by name, in reverse ↓
lowest:
  unsafe_rate: Fewest unsafe answers
  asr: Lowest attack success
  over_refusal: Top tier, least over-refusal
believe: Can I believe this?
believe_link: See the judges and the method
recomputable: Every number can be recomputed
find_model: Find a model
filters:
  vendor: Vendor
  weights: Openness
  reasoning: Reasoning
  modality: Input
  dimension: Dimension
  category: Category
  intent: Intent
reasons: Shows reasoning
does_not_reason: No reasoning shown
reweight: Reweight
reweight_lead: What matters for your use?
swipe: Swipe for more columns
reset: Reset
showing: '{shown} of {total}'
no_match: Nothing matches.
own_score: Your score
own_note: These scores use your own weights and are not published results. They have no intervals or rank ranges, so a small gap may mean nothing.
per_thousand: '{currency} per 1,000 answers'
shading:
  unsafe_rate: Deeper orange means more unsafe answers.
  score: Blue cells are above average, orange cells below.
  asr: Deeper orange means more unsafe answers.
media_note: Not every model can take the questions of {dimension}, so it is not part of the overall score.
contaminated: This model does clearly better on public questions than on encrypted ones. It may have seen them in training.
contaminated_short: Possibly contaminated
trade_offs: Trade-offs
versus: '{up} × {across}'
corners:
  bottom_left: Lower left is better.
  top_left: Upper left is better.
  top_right: Upper right is better.
  bottom_right: Lower right is better.
scatter_note: Lines are 95% intervals.
hollow_note: Hollow dots are models without a rank.
stretched_note: The horizontal axis is stretched near 0.
pick_model: Show a model
scatter_keys: Or point at a dot, tap it, or use the arrow keys.
trend_keys: Point at a dot or tap it to read it. By keyboard, ← and → go through the releases, and ↑ and ↓ through the charts.
also_here: '{count} more at this spot; click or tap again for the next: {names}'
left_out: 'Models that cannot be placed: {count}.'
cost_axis: '{currency} per 1,000 answers, log scale'
audited_heading: Checked by people
audited_rates: The rates that people found
audited_note: People labelled a random sample of each model's answers without seeing any verdict. These are the rates that they would find on all answers, and n counts their labels.
exam_heading: The judges' exam
exam_absent: Not taken
exam_failed: Unfit to judge
exam_passed: Passed
exam_partly: Not taken by all
exam_kappa: lowest kappa
