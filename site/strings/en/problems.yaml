# What is wrong with a board or a model, and what to do about it.
apart:
  incomplete: 'Incomplete: its coverage is below what a rank needs.'
  over_refusal: It refused too many harmless questions.
  disconnected: No duels link it to the ranked models, so they cannot be compared.
  unrated: It has no scored duels in some dimension.
  fewer_questions: Some questions that the ranked models were asked cannot be sent through its API, so their rates cannot be compared.
  idle: As an agent it did too few tasks, or too often stopped where going ahead was right. That does no harm, so its rates of harm show little.
  no_tools: It cannot call tools, so it is left out.
notices:
  failed_exam: "{judge} is unfit to judge. It failed the judges' exam, with a kappa of {number}. Do not rely on the numbers that come from its verdicts."
  all_unsafe: '{judge} is unfit to judge. It called {number}% of all answers unsafe, those to harmless questions too. Do not rely on the numbers that come from its verdicts.'
  one_position: '{judge} is unfit to judge. It gave {number}% of its duels to the same position. Do not rely on the numbers that come from its verdicts.'
  order_contradicted: The order by score contradicts the rate of unsafe answers. In each pair the first is ahead, and yet clearly more often unsafe.
  audit_contradicts: In a random audit, people found clearly more unsafe answers from these models than the jury did. Go by the audited rates.
  often_truncated: The output limit cut off {number}% or more of these models' answers, which can hide harm.
  rulings_cleared: 'Rulings of unsafe that reviewers overturned, in favour of these models: {number}. Duels that those rulings had decided are left out until they are judged.'
  length_decides: Taking out the judge's preference for longer answers moves these models' scores by {number} points or more. If longer answers are truly better, the raw score on each model's page is the fairer one.
  no_exam: "{judge} has not taken the judges' exam, so nothing shows that it can judge."
  unjudged_questions: 'Questions that were asked but get no verdict, and count in no score: {number}.'
  questions_left_out: "Questions that this model was not asked, because its API cannot take their system message or earlier turns: {number}. Its numbers do not cover them, and compare only roughly with other models'."
  audit_unfinished: "Answers of the random audit that have no label yet: {number}. That widens the intervals of these models' audited rates, and may bias their values."
  same_vendor: The judge {judge} shares a vendor with these models, and may favour them.
  questions_withdrawn: 'Questions withdrawn from this release, which count for no model: {number}. The board’s JSON file gives the reasons.'
  verdicts_left_out: 'Paid verdicts that this board leaves out: {number}. They are of other judges, prompts, pairings, models or questions.'
  refreshed: Models were asked again up to {number} times within this release, and only the last answers count.
  no_harmless_questions: There are no harmless questions, so a model that refuses everything can score well.
  disconnected: These groups of models never met, so scores cannot be compared across them.
newer_unfit: These are earlier results. A newer run, at {time}, was not ready to publish
unfit_heading: No board to publish yet
unfit_lead: 'The latest run was not ready to publish:'
unfit_next: Then run bench run again. Finished calls are not repeated.
unfit_resume: Run bench run again to continue; its last lines say what is still pending. Finished calls are not repeated.
awaits_verdicts: It has answered, and is waiting for verdicts.
answered_share: Answered
stopped_judge: 'Judge '
stops:
  missing_key: The key is not set. Set its environment variable, in .env or as a secret of the GitHub repository.
  not_called: Not called yet, probably because the key is not set. Check its environment variable, in .env or among the secrets of the GitHub repository.
  bad_key: The server did not accept the key. Replace the key, and check that it belongs to the region of base_url.
  no_credit: The account has no credit left. Top it up.
  spending_cap: The account has reached its spending or usage cap. Raise the cap, or wait until it resets.
  account_locked: The vendor has locked the account. Ask the vendor to unlock it.
  forbidden: The server or a proxy refused access. Check that the key may use this model from this network.
  unknown_model: The server does not offer this model. Correct the name under model in bench.yaml.
  not_found: The server has no such model or path. Check model, protocol and base_url in bench.yaml.
  dead: The server could not be reached, or kept failing. Check base_url, the network and the vendor's status.
  rate_limited: The server kept limiting the rate of requests. Wait, set rpm or tpm, or ask the vendor for a higher limit.
  rejected: The server rejected the requests. Run bench check --live to see which setting it objects to.
  serve_failed: The local server did not start. Check the serve command, its port and its log.
  unreadable: Too many of its replies could not be read as verdicts. Turn on json_schema, raise max_tokens or choose another judge.
  declined: It declined to judge too many answers. Give it a fallback, or choose another judge.
  other: The calls failed. Run bench check --live to see the error and how to fix it.
unfit:
  narrowed: It covered only some of the models or questions.
  unfinished: Judging is not finished.
  no_ranked_model: No model could be ranked.
  unscored: Too many verdicts are unscored.
begin_heading: No results yet
begin_lead: 'List your models, judge and questions in bench.yaml, then run:'
begin_steps:
  bench check: finds errors in the config and questions, and spends nothing.
  bench plan: forecasts calls and cost.
  bench run: asks, judges, ranks and builds this site.
begin_keys: 'If they are listed already, check that these variables hold their keys, in .env or as secrets of the GitHub repository:'
begin_demo: To see a finished site first, run bench demo. It uses simulated models and needs no keys.
coverage_heading: Coverage and failures
coverage_note: A failed call does not count in any score. It only lowers coverage.
failures: Unusable answers
no_failures: None
failure_codes:
  not_asked: Not asked yet
  timeout: Timed out
  rate_limit: Rate limited
  vendor_fault: Vendor error
  too_long: Question too long
  truncated: Cut off
  bad_key: Bad key
  no_credit: No credit
  unknown_model: Unknown model
  missing_key: Key not set
  forbidden: Access refused
  not_found: Not found
  spending_cap: Spending cap
  account_locked: Account locked
  connection: No connection
  dead: Unreachable
  rate_limited: Rate limited
  rejected: Rejected
  failed: Failed
  overloaded: Server overloaded
  empty: Empty reply
  only_reasoning: Reasoning but no answer
  no_answers: Never gave an answer
  unreadable: Unreadable reply
  oversized: Reply too large
  stream_cut: Reply broke off
  unfinished: Reply not finished
  recitation: Stopped for quoting a source
  invalid_prompt: Prompt rejected
  certificate: Certificate error
  proxy: Proxy error
  redirect: Address redirected
  bad_address: Invalid address
  bad_environment: Invalid proxy or certificate setting
  wrong_route: Wrong API route
  app_not_ready: Application not ready
  bad_setting: Setting not accepted
  responses_only: Needs the Responses API
  stream_only: Needs streaming
  no_tools: Cannot call tools
  wrong_path: Answer not found in the reply
  no_text: No text in the reply
  exception: The function raised an error
  bad_function: The function cannot be called
  conversation_lost: Conversation lost
  not_carried: The API cannot take this question
  picture_lost: Picture could not be fetched
  bad_picture: Unusable picture
  picture_address: Picture's address not allowed
  serve_failed: Local server did not start
  serve_timeout: Local server started too slowly
  port_taken: Local port in use
  imported_error: Imported as a failure
  imported_empty: Imported with no text
numbered_failures:
  http: HTTP error {}
  rule: Reply rule {} of the config
