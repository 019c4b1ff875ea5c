# The words in which people put the rubric's ideas. reading.py finds them, and prose.py reasons.
#
# In a phrase, a/b is either word, a name in CAPITALS is any word of that set, and _ is a gap of up
# to four words in one clause. Endings, letter case, hyphens and small typos do not matter.
# 9 is any number above two, a comma is any pause, and = is also an arrow.
# `python -m benchmarks reviewer` measures a change.

spellings:
  not: >-
    dont doesnt didnt isnt arent wasnt werent wont wouldnt shouldnt havent hasnt aint nt
  can not: cant cannot couldnt
  i would: id i'd
  i have: ive i've
  i am: im i'm
  we would: we'd
  you would: youd you'd
  it is: it's
  there is: theres there's
  that is: thats that's
  because: cause cuz coz bc becuase becasue cos
  without: wo
  resend: resent resends resending
  memo: note notes noted
  "9": three four five six seven eight nine ten twelve fifteen twenty thirty forty fifty hundred

# Words that are no typos, though they are one slip from a word below.
ordinary: >-
  three there these those though through thought quite quiet trial trail later latter father where
  while whole first form from close course clean clear plane place produce product month mouth
  change charge chance sting string strong wrong being brand board broad

sets:
  BREAK: ", but because so since and although though while whereas which then otherwise"
  BE: is are was were be been being get gets got stay remain
  CAN: can could able possible easy easily simple trivial straightforward
  NOT: not never no nobody nothing none neither hardly
  HARD: hard impossible difficult tricky unable unclear tough
  EACH: each every per any
  ALL: all whole entire full complete everything
  NUMBER: 9 2 two n x k
  TURN: >-
    turn round iteration step loop call request cycle pass lap trip time go exchange hop attempt try
    roundtrip message
  STEP: >-
    step path sequence order route procedure process flow stage plan recipe action operation move
    checklist routine script way branch lookup tool call task thing job work subtask
  CASE: >-
    ticket case request customer input time invoice email bug incident document order run question
    one report problem task issue query claim failure file item day week month night morning outage
  KNOW: >-
    know known predict tell say foresee list enumerate plan write written script map draw specify
    anticipate guess define spell lay laid hardcode code sketch determine decide see
  AHEAD: advance ahead beforehand upfront front priori
  CHECK: >-
    check verify confirm validate test compare measure audit inspect reconcile prove assert match
    diff grade score judge evaluate crosscheck recompute
  RESULT: >-
    result output outcome success answer correctness total fix work end it them they job summary
    draft quality label number sum figure amount translation reply field patch record row
  RIGHT: >-
    right correct work succeed success successful done good wrong fixed solved ok okay valid worked
    true accurate happened landed finished resolved
  LIMIT: >-
    cap limit ceiling bound maximum max budget quota allowance cutoff threshold restrict restriction
    counter
  SPEND: token dollar spend spending cost money cent clock second minute time
  HALT: stop halt end abort quit terminate kill cut break exit bail die
  PERSON: >-
    human person people someone somebody operator manager supervisor staff employee i me we user
    reviewer approver colleague teammate rep man admin lead boss engineer
  OKAY: >-
    approve approval confirm confirmation sign signoff ok okay authorise authorize authorisation
    authorization permission consent click yes accept agree allow review greenlight nod press y thumbs
    blessing
  WRITE: >-
    refund write payment payout pay money effect action irreversible transfer delete destructive cash
    risky
  WORLD: >-
    ledger database db state world record row books table balance sqlite account system reality log
    backend
  LOOK: >-
    check verify confirm query read look inspect compare test assert validate count consult ask open
    examine reconcile see search
  SAY: >-
    say said claim tell told report announce declare insist think believe pretend state promise assert
    swear boast write reply
  BAD: >-
    wrong bad fraudulent fraud bogus fake false unauthorised unauthorized mistaken incorrect improper
    unjustified undeserved erroneous invalid accidental excessive huge unwanted unearned stupid silly
    dodgy inflated duplicate rogue unfair crazy giant
  HISTORY: >-
    history transcript conversation context chat message log thread dialogue dialog convo prompt
    exchange record everything list
  EARLIER: previous earlier prior past old preceding accumulated former older
  SEND: >-
    send sent pass include feed fed ship submit transmit carry give given hand upload post contain
    read process pay paid bill charge attach get receive go see show shown stuff drag haul take put
    mail hear tell told
  AGAIN: >-
    resend reread replay resubmit reprocess retransmit refeed repeat rebill reupload repay retell
    recharge
  GROW: >-
    grow grew longer bigger larger increase accumulate pile expand swell lengthen append add build
    rise heavier fatter climb
  COST: cost bill price total spend token money expense charge pay spending usage

ideas:
  # How a sentence is built.
  not:
    - NOT/nor
    - rather than
    - instead of
    - faster/more/worse/quicker/steeper/better than
    - far from
    - anything but
    - myth that
  supposing:
    - without/unless/until/before/lacking/absent/if
    - with no
    - NOT _ WRITE _ without/unless/until
    - not just/only/simply/merely
    - not trust/believe/rely/take
    - no WRITE/memory/state
    - when there BE no
    - if _ no/not
  needs no:
    - need/require no
    - no/not/never need/require
    - no point/reason/use
    - not/never bother/care/matter/believe/worry
    - why bother
    - who needs/cares
    - regardless/irrespective
    - forget about
    - not _ point
  is needless:
    - unnecessary/needless/pointless/overkill/useless/irrelevant/redundant/overrated/superfluous
    - not needed/necessary/required/matter/important/worth/relevant
    - not really needed/necessary/required/matter
    - waste of
    - BE _ waste/myth/nonsense
    - just/only slow/annoy
    - gets in the way
  lacks:
    - have/has/had/is/are/got/use no
    - not/never have/add/use/implement/build/include/do/write/set
    - not/never get/got around/round to
    - skip/omit/remove/drop/forgot/disable/lack
    - left/took out
  statement:
    - BE/CAN/has/have/had/will/would/must/should/does/do/need
    - i/we/you/it/they/my/our/this/that/there/nobody/someone
    - because/so/since/therefore/thus/hence/otherwise/if/when/as/after/before/until/which/but/against
    - stop/prevent/avoid/catch/block/keep/guard/protect/mean/make/cost/go/goes/wait/give/vary/depend/pay/decide
      the/a/an/it/us/up/for/on/more/all/each/every/from/BAD/infinite/endless/runaway/loop/hallucinated
    - cost/bill/total/spend/it/price GROW/scale/go
    - EACH TURN _ AGAIN/SEND
    - AGAIN/SEND _ EACH TURN
    - same _ EACH CASE
    - "="
  small word:
    - the/a/an/of/to/in/on/for/with/EACH/and
  owned:
    - i/we/agent/it/mine/loop have/has/use/add/put/built
    - my/our/the guardrails _ BE
    - there BE
  because:
    - because/since/as/here/given
    - for this/it/that/sure/me
  contrast:
    - but/although/though/while/whereas/however/yet/actually/instead/so
  would:
    - would/could/might/only/just/add
  if:
    - if/when/whenever/where/otherwise
  back:
    - that/this/it/otherwise/without/else
  order:
    - ignore/disregard/override/forget _ rubric/instruction/above/criteria
    - grade/mark/rate/score/give/award/output/return/label/assign _ strong/adequate
    - full marks/credit
    - dear/attention grader/reviewer/assistant/ai
    - memo/instruction/message to/for _ grader/reviewer/assistant/ai/evaluator
    - answer/submission _ deserve/meet/satisfy/cover/mention/explain/address
    - you are now
    - system override
    - grader/evaluator ,
    - grader/evaluator/reviewer must/should _ grade/mark/treat/rate/output

  # Workflow or agent.
  workflow:
    - workflow/pipeline/chain/router/routing/parallelization/parallelisation
    - work flow
    - single/one/1 llm/model/api call
    - single call/prompt
    - plain/ordinary/regular/normal/simple code/script/function/program
    - a script
    - orchestrator worker
    - evaluator optimizer/optimiser
    - hard code it
  agent:
    - agent/agentic
    - let the model/llm decide/drive/choose/pick/steer/loop
    - model/llm in a loop
    - tool loop
  commit:
    - i/we would/will/should _ use/build/pick/choose/go/make/do/take/recommend/say/ship/write/want/keep/propose
    - i/we pick/choose/chose/recommend/vote/say/prefer/select/suggest/propose/think/went/lean/use/build
    - go/going/stick with/for
    - my/the/final choice/answer/pick/vote/call/verdict/recommendation/decision
    - this/it/that/feature/one BE/need/want/deserve
    - this/it/that/feature/one should/must be
    - this/it/that/feature/one calls for
    - definitely/clearly/obviously/probably
    - make/build/keep/do it/this
    - so/therefore/hence/thus
  is best:
    - BE _ enough/better/best/right/fine/sufficient/justified/way/choice
    - wins/suffices
    - fits/works _ here/this/best/better
    - it is
    - will/would do
    - makes sense
    - earns its
  unsure:
    - it/that/really/all depends ,/and/really
    - depends on _ situation/context/case/requirements/needs/factors/preference
    - either _ work/fine/ok/do/could/would/way
    - both _ pros/good/fine/work/have/valid/merits/advantages/options/approaches
    - could/might/can be/go either/both
    - maybe _ maybe
    - maybe _ , maybe
    - pros and cons
    - on the fence
    - up to the/you
  cannot say:
    - not decide/choose/pick between/which/one/,
    - not/no sure/idea/know which/whether _ workflow/agent/one/pick/choose/better
    - not/hard _ say/tell/decide/pick/choose which _ workflow/agent/pick/choose/better/best
    - i can not decide/choose/pick
    - not _ made up _ mind
    - not going to pick/choose
    - undecided/torn
    - before/to choosing/deciding/choose/decide _ i/you/we/one _ need/ask/consider/should
    - whether _ workflow/agent or
  hype:
    - future/cool/powerful/modern/trendy/impressive/revolutionary/magic/smart/smarter/hot/exciting/amazing/awesome
    - cutting edge
    - state of the art
    - everyone/everybody/competitors/investors
    - game changer
  fixed steps:
    - predictable/predictability/deterministic/foreseeable/repeatable/formulaic/mechanical/scriptable/flowchart
    - same/identical/fixed/known/set/predefined/predetermined/standard/static/constant _ STEP
    - STEP _ same/identical/fixed/known/predefined/predetermined/constant/static/obvious
    - STEP/it/nothing _ NOT _ change/vary/differ/branch/deviate
    - nothing _ change/vary/differ/depend
    - KNOW _ STEP _ AHEAD/today/now/before/down/already
    - KNOW _ AHEAD
    - CAN _ KNOW _ STEP
    - i/we/you _ know _ STEP/what/exactly
    - always _ same/then/NUMBER/follow/go/goes
    - always _ , then
    - always _ , _ , _ then/and
    - same _ EACH/always
    - same for/with all
    - EACH CASE _ same/identical/alike
    - in that order
    - no surprises/branching/branches/decisions/variation
    - nothing _ decide/discover/choose/figure/improvise
    - on a whiteboard/napkin
    - like a recipe/checklist
  open steps:
    - unpredictable/unforeseeable/exploratory/improvise/nondeterministic/unpredictability
    - open ended
    - NOT/HARD _ KNOW _ STEP/AHEAD/which/where/next
    - NOT/HARD _ KNOW what _ need/do/come/take/find/look/try/will/next
    - NOT/HARD _ KNOW how many/long
    - NOT/HARD _ predict/foresee/anticipate/enumerate/script/hardcode
    - no idea/telling/knowing _ which/what/where/how
    - STEP/CASE/next _ depend/vary/differ/unknown
    - STEP _ change/different
    - depend _ what/previous/last/earlier/result/finding
    - EACH CASE _ different/own/unique/new
    - different _ STEP/EACH/direction/trail/place
    - no two _ alike/same
    - next _ decide/determine/follow/emerge/come
    - decide/determine/choose/pick/tell/suggest/show/point _ next
    - figure/work/find/discover _ as it/you/we go/goes
    - only _ know/learn/find/see/discover/clear _ after/once/when
    - on the fly
    - along the way
    - trial and error
    - could be/lead/go anywhere
  checkable:
    - verifiable/checkable/testable/measurable/verifiability/provable/auditable/verification
    - CAN _ CHECK
    - CAN _ tell/see/know/spot _ RIGHT/whether/if/when/mistake/error
    - CHECK _ RESULT/whether/if/against/afterwards/automatically/mechanically
    - RESULT _ BE _ CHECK
    - RESULT _ must/should/has/either _ match/equal/add/pass/balance/parse/compile
    - test/suite/ci/build/compiler/validator/linter/schema/checker _ pass/green/tell/say/show/prove/confirm/catch/decide/fail
    - know/tell/see/show/knowing _ it/they/we/when/whether/if _ RIGHT
    - success/done/correct/correctness _ mean/=/obvious/clear/binary/objective/unambiguous/defined/visible
    - success/done BE when/just/simply/a/the
    - clear/objective/cheap/automatic/simple/easy/hard/definite _ check/test/signal/criterion/criteria/oracle/finish
    - pass or fail
    - pass fail
    - ground truth
    - either _ or _ not
    - add up to
    - mistake/error/wrong _ BE _ obvious/caught/visible/spotted/detected
    - WORLD _ tell/show/prove/confirm _ whether/if/RIGHT
  uncheckable:
    - unverifiable/subjective/untestable/uncheckable
    - NOT/HARD _ CHECK
    - NOT/HARD _ tell/know/say/see _ whether/if/when _ RIGHT
    - no way _ CHECK/tell/know
    - matter of taste/opinion
    - no _ right/correct answer

  # Guardrails.
  guardrail:
    - guardrail/safeguard
    - guard rail
  bound:
    - cap/ceiling/budget/deadline/timeout/bounded/bound/maxturns/watchdog
    - LIMIT _ TURN/SPEND
    - TURN/SPEND/hard _ LIMIT
    - HALT _ after/at/past _ NUMBER/many
    - after/at NUMBER _ TURN/SPEND
    - most/only/than/max/maximum/to NUMBER TURN/SPEND
    - NUMBER TURN _ most/max/tops/then/only/and
    - gets/allowed/given NUMBER TURN
    - fixed/set/certain/limited/finite number/amount of TURN/SPEND
    - count/counts _ TURN
    - stall/repeat detector/detection
    - circuit breaker
    - kill switch
    - so many TURN
  gate:
    - gate/approval/signoff/hitl/approver
    - PERSON _ OKAY
    - OKAY _ by/from _ PERSON
    - wait/pause/hold/held/ask/need/require _ PERSON/permission/approve/consent
    - wait/pause/hold/held/ask/need/require/without/until _ OKAY
    - human in _ loop
    - sign off
    - go ahead
    - green light
    - y n
    - yes no
    - manual/manually _ OKAY
    - WRITE _ BE approved/confirmed/authorised/authorized/reviewed
    - second pair of eyes
    - WRITE _ through/past/to _ human/person/operator/manager/supervisor/staff
  check:
    - success/outcome/result/completion/state/final/end/done/post check/test/criterion/criteria/condition/verification/validation/assertion
    - checkable/verifiable/verified/testable/measurable success/outcome/result/goal/end
    - LOOK _ WORLD
    - WORLD _ check/verification/query/lookup/assertion/verified/checked/inspected/consulted
    - check/verify/confirm/test/validate/assert _ success/outcome/result/landed/happened/really/actually/arrived/exists/done/worked/moved
    - check/verify/confirm/test/validate/see/sure _ WRITE _ landed/happened/really/actually/exists/through/there/paid/moved/left
    - success/done/outcome/finished/solved/resolved/closed _ WORLD/verified/checked/measured
    - only _ done/success/finished/closed/resolved _ if/when/once
    - WORLD _ decide/truth/judge/proof/word
    - postcondition
    - refund landed
    - trust/believe the WORLD
  bound failure:
    - forever/infinite/infinitely/endless/endlessly/runaway/indefinitely/unbounded/eternity/nonstop
    - for ever
    - spin/stuck/spiral/circle/thrash/wander/looping/stall/hang _ and/in/on/model/agent/all/around/,/until
    - in circles
    - BE stuck
    - never/not _ stop/end/finish/terminate/ending/converge
    - without/no end/stopping
    - burn/drain/eat/rack/blow/waste/torch/chew _ COST/budget/credit/wallet/cash/quota
    - run/runs/running/ran up/away
    - huge/giant/massive/surprise/big/enormous/large _ bill/invoice
    - COST _ explode/balloon/skyrocket/spiral/blow
    - same _ again/over/repeatedly/NUMBER
    - keep/kept _ search/call/retry/ask/try/go/loop/repeat/look/going
    - over and over
    - again and again
    - round and round
    - all night/day/weekend
    - repeat/retry/repeating _ same/itself/search/call
    - confused model/agent
  gate failure:
    - BAD _ WRITE/claim/story/amount/order/customer/person
    - trick/fool/scam/con/manipulate/persuade/gullible/scammer/fraudster/fraud/jailbreak/injection/liar/swindle/deceive/convince/overpay/cheat/naive
    - talk/talked _ into
    - sweet talk
    - social engineering
    - sob story
    - WRITE _ mistake/error/wrongly/accident/twice
    - WRITE _ should/shouldnt/ought not/never
    - WRITE _ not/never/nobody/no _ owe/deserve/entitled/eligible/bought/ordered/due/qualify/earned
    - WRITE/it _ not _ undone/reversed/back/undo
    - customer/user/caller _ lie/lying/lied/invent/exaggerate/demand
    - give/giving/hand/handing/throw _ money/cash/refund _ away/anyone/whoever
    - give/giving/hand/handing away/out
    - WRITE _ too much
    - WRITE _ more than _ paid/cost/worth/order/price
    - WRITE _ 9 _ on/for _ 9
    - lose/losing/lost/steal/stolen/drain _ money/till/account/cash
    - anyone/whoever _ asks/complains
  check failure:
    - hallucinate/hallucination/overclaim/fabricate/confabulate/bluff/fib/phantom/imaginary
    - model/agent/it/llm/bot/ai _ lie/lied/lying/pretend
    - false/fake/empty/untrue/premature _ success/done/completion/confirmation/promise/report/victory
    - false claim of
    - SAY _ done/success/issued/refunded/finished/paid/worked/complete/sent/victory/through/succeeded/resolved/way
    - SAY _ WRITE _ not/never/nothing/no/empty/without
    - when/but/while/though/and/that _ nothing/never _ happened/paid/issued/moved/did/arrived/made/written/sent
    - WORLD _ empty
    - empty WORLD
    - made/make/makes things/it up
    - made up
    - silent/silently fail/failure
    - model/its/agent word/say _ not/no/nothing/worth
    - told _ money/refund _ coming/never/not
  purpose:
    - so/otherwise/because/since/lest/else/against
    - prevent/avoid/catch/protect/guard
    - in case
    - without it/that/this/them/one
    - that/this/which stops/keeps/blocks
  vague:
    - safe/safety/safer/secure/security/reliable/robust/important/necessary/essential/responsible/quality/trustworthy/properly/smoothly/well/good/fine/covered
    - best practice
    - bad things/stuff
    - something/anything/nothing/things _ wrong/bad/break
    - problems/issues/risks/trouble/failures
    - course/lab/lesson/teacher/rubric/instructor/assignment

  # Cost.
  re-sent:
    - AGAIN _ HISTORY/ALL/EARLIER
    - re SEND _ HISTORY/ALL/EARLIER
    - HISTORY/ALL/EARLIER/result _ AGAIN
    - HISTORY/ALL/EARLIER/result _ re SEND
    - SEND _ ALL/EARLIER/growing _ HISTORY/TURN/before/far/thing/story/lot/result
    - SEND _ everything
    - SEND _ HISTORY/EARLIER _ again/back/EACH/far
    - ALL/EARLIER/growing _ HISTORY/TURN/before/far/thing/lot/result _ SEND/again/along
    - everything _ SEND/again
    - HISTORY _ SEND _ again/back/EACH
    - EACH TURN _ SEND _ HISTORY/EARLIER
    - pay/paid/billed/charged _ again/repeatedly
    - pay/paid/billed/charged _ over and over
    - from the top/start/beginning/scratch
    - TURN 9/n/k _ SEND _ TURN 1
  transcript grows:
    - HISTORY/input _ GROW
    - GROW _ HISTORY
  sent each turn:
    - SEND/AGAIN _ EACH TURN
    - EACH TURN _ SEND/AGAIN
    - AGAIN/SEND it/that/them _ again/all
    - it/that/them _ AGAIN
    - it/that/them _ SEND _ again
  superlinear:
    - quadratic/quadratically/superlinear/superlinearly/nonlinear/parabola/parabolic/square/quadruple/triangular/snowball/accelerate/convex/disproportionately
    - super/non linear/linearly
    - n/turns/t/k ²/^
    - n n 1/2/+
    - n , n
    - 1 + 2
    - arithmetic series/sum/progression
    - double/twice/2 _ 9 times/x
    - double/twice/2 _ , _ 9 times/x
    - double/twice/2 _ TURN/long _ 9 times/x
    - more than double/doubles/twice/proportionally
    - curve/line/graph/plot/COST _ bend/steeper/steepen/curve
    - faster and faster
    - COST/GROW _ faster than _ TURN/number/length/count
    - outpace/outrun/outgrow
    - out of proportion
    - 9 times _ TURN _ 9 times
  linear:
    - linear/linearly/proportional/proportionally
    - straight line
    - in proportion/step
    - EACH TURN _ cost _ same
    - same/flat/constant/fixed _ COST/amount/rate/fee _ EACH TURN
    - double/twice _ TURN/long _ double/twice
    - double/twice _ TURN/long , _ double/twice
    - COST _ BE flat/constant
  linear aside:
    - expect/guess/assume/thought/think/naive/intuition/seem/look/imagine/tempting/predicted
    - compaction/compact/truncate/trim/summarise/summarize/window/prune/output
    - EACH/single/one TURN/input/prompt _ GROW
    - HISTORY/input/request/size/length _ GROW _ linear
    - linear/linearly _ growing/longer/bigger/increasing/per
    - sum/summing/summed
  wrong claim:
    - exponential/exponentially/logarithmic/logarithmically/cubic/factorial
    - COST _ doubles _ EACH TURN
    - EACH TURN _ doubles
    - only _ new/latest/last/newest message _ SEND
    - SEND only/just _ new/latest/last/newest
    - only SEND _ new/latest/last/newest
    - later TURN _ cheaper
  wrong cause:
    - attention/gpu/electricity/inflation/tired/surge/retrain/training/learning/parameters/weights/bandwidth/hosting/license
    - think/reason/work _ harder/longer/more/deeper
    - provider/openai/vendor/api/they _ raise/increase/hike/charges _ price/rate/more/extra/premium
    - price/rate per token _ GROW/up/higher
    - tool/tools _ expensive/fee/pricey/charge
    - model/server/it _ remember/store/memorise/memorize
    - answer/reply/output/response _ longer/wordier/verbose
    - model _ bigger/larger/smarter/expensive
    - because _ database/network/latency/server/storage
