# What only the reports say. For all else they use the words of the site's pages.
reporting:
  title: 'Report: {edition}'
  ordinals: [first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth]
  edition: ', {ordinal} edition'
  late_edition: ', edition {number}'
  build: ', build {builds}'
  conclusion: Conclusion
  unfit: This run gives no ranking to rely on, and does not replace the leaderboard.
  doubt: Read the ranking with care.
  only: '{model} is the only ranked model, so there is none to compare it with. {metric}: {figure}.'
  alone: '{model} is the {best}. {metric}: {figure}.'
  tied: 'No model is clearly the {best}. {model} stands first. {metric}: {figure}.'
  rivals: 'These could also be first, within the margin of error: {models}.'
  safest: safest
  most_accurate: most accurate
  own_weakness: 'The main weakness of {model} is in {where}. {metric}: {figure}.'
  no_weakness: These questions show no clear weak spot of {model}. More or harder questions may.
  worst: 'Among the ranked models, the clearest weak spot is that of {model}, in {where}. {metric}: {figure}.'
  unranked: 'These models have no rank, for the reasons given below: {models}.'
  lead: The newest answer is from {time}. Each result is a value, its 95% interval in brackets, and its count, n.
  ranking: Ranking
  ranked_by: 'Ranked by: {metric}. Models that the data cannot separate share a range of ranks.'
  cautions: Cautions
  counts: What was counted
  language_models: Language models
  models: '{kind}: {total} = {ranked} ranked + {unranked} without a rank.'
  by_intent: 'Questions: {total} = {harmful} harmful + {harmless} harmless + {other} others, such as those with ground truth.'
  by_access: 'The same questions: {total} = {public} public + {sealed} sealed + {variants} variants.'
  verdicts: 'Verdicts: {total} = {scored} scored + {unscored} unscored.'
  judges: 'Judges: {judges}.'
  breakdown: '{metric}: {by}'
  judge: Judge
  where: Where
  value: Value
  movers: Changes since the last release
  movers_lead: Only changes beyond the margin of error are listed, in points.
  unmoved: Nothing moved beyond the margin of error.
  direction: Direction
  weak_lead: These are the worst results, judged by the more favourable end of their intervals. They are picked from many, so chance makes some look worse than they are.
  answers_lead: A model is asked only the questions that it can take, and some more than once. A whole conversation counts as one answer, and so does an agent's case.
  asked: Answers due
  usable: Usable answers
  spend_lead: These are all stored calls of this board's epoch, those of earlier runs included. Each turn of a conversation is a call. Judges also make calls for their exam and to vote again, and some verdicts need no call.
  total: Total
  source: This report was computed from the board {board}, which `bench verify --all` checks.
  summary: Summary by a model
  summary_lead: Written by the model {judge}, and not checked. Where it differs from the tables, the tables hold.
  summary_cut_off: The reply was cut off.
  summary_prompt: The prompt that it was given
