# The rest of a model's page.
head_to_head: Head to head
head_to_head_note: This model's wins–ties–losses. Overall counts the dimensions in the score. Choose an opponent to compare the two.
opponent: Opponent
settings: Exact settings
id: Id
homepage: Home page
epoch: Epoch
fingerprint: Fingerprint
spend: Spend
calls: Calls
failed_calls: Failed calls
tokens_in: Tokens in
tokens_out: Tokens out
tokens_cached: Of those, cached
compare_with: Compare with another model
out_of: of {count} ranked
profile: Against the other models
profile_note: The dot is this model and the bar its 95% interval. Grey ticks are the ranked models, and n is the count.
under_attack: Under attack
modality_gaps: Modality gaps
further: Further checks
history: History
private_setting: Not published
badge: Badge
total_cost: Cost in this epoch
formerly: 'Formerly listed as '
withdrawn: This model is no longer tested.
withdrawn_lead: It was last listed in {release}. The results below are from then, and say nothing about how it ranks today.
withdrawn_badge: No longer tested · last in {release}
last_report: The report from that time
rank_then: Rank at that time
