# The words in which people put the rubric's ideas. reading.py finds them, and readers/ reasons.
#
# In a phrase, a/b is either word, a name in CAPITALS is any word of that set, and _ is a gap of up
# to four words in one clause. What follows & must be nearby, on either side. "except X" lists the
# places where a phrase of X means something else. Endings, letter case, hyphens and small typos do not matter.
# 9 is any number above two, a comma is any pause or the end, and = is also an arrow.
# `python -m benchmarks review` measures a change.

spellings:
  not: >-
    dont didnt arent wasnt werent wont wouldnt havent hasnt aint nt
  can not: cant cannot couldnt
  i would: id i'd
  it would: itd
  should not: shouldnt
  i have: ive i've
  i am: im i'm
  we would: we'd
  you would: youd you'd
  it is: it's
  is not: isnt
  does not: doesnt
  again: afresh anew
  what is: whats
  there is: theres there's
  that is: thats that's
  because: cause cuz coz bc becuase becasue cos
  without: wo
  resend: resent resends resending
  memo: note notes noted
  you: u
  people: ppl
  know: kno knew known knows knowing
  "9": three four five six seven eight nine ten twelve fifteen twenty thirty forty fifty hundred dozen

# Words that are no typos, though they are one slip from a word below.
ordinary: >-
  three there these those though through thought quite quiet trial trail later latter father where
  while whole first form from close course clean clear plane place produce product month mouth
  change charge chance sting string strong wrong being brand board broad

sets:
  STEADY: >-
    same identical fixed predefined predetermined constant static routine standard standardised
    standardized uniform rigid linear unchanging invariant prescribed rote consistent regular
    repetitive straightforward scripted defined preset hardcoded
  VARY: >-
    vary variable varied variety variation differ different depend unknown unique change diverse
    dynamic dynamically branch fork adapt messy unexpected surprise diverge unclear uncertain emerge
    unfold
  WHETHER: whether if when that once
  LEARN: know tell see show learn notice spot reveal say indicate signal detect find obvious
  BOT: model agent it llm bot ai assistant he thing gpt
  GUEST: customer user people anyone someone somebody client caller attacker buyer whoever nobody shopper
  TRULY: really actually indeed truly genuinely exist landed happened real there through moved present appear
  BREAK: ", but because so since and although though while whereas which then otherwise its"
  BE: is are was were be been being get gets got stay remain
  CAN: can could able possible easy easily simple trivial straightforward
  NOT: not never no nobody nothing none neither hardly
  HARD: hard impossible difficult tricky unable unclear tough
  EACH: each every per any
  ALL: all whole entire full complete everything
  NUMBER: 9 2 two n x k
  TURN: >-
    turn round iteration step loop call request cycle pass lap trip time go exchange hop attempt try
    roundtrip message goes shot
  STEP: >-
    step path sequence order route procedure process flow stage plan recipe action operation move
    checklist routine script branch lookup tool call task thing job work subtask resolution
    investigation approach logic pattern method trajectory search source place direction next lead
    clue course
  CASE: >-
    ticket case request customer input time invoice email bug incident document order run question
    one report problem task issue query claim failure file item day week month night morning outage
  KNOW: >-
    know known predict tell say foresee list enumerate plan write written script map draw specify
    anticipate guess define spell lay laid hardcode code sketch determine decide see
  AHEAD: advance ahead beforehand upfront front priori
  CHECK: >-
    check verify confirm validate test compare measure audit inspect reconcile prove assert match
    diff grade score judge evaluate crosscheck recompute control eyeball query validation
  RESULT: >-
    result output outcome success answer correctness total fix work end it them they job summary
    draft quality label number sum figure amount translation reply field patch record row
  RIGHT: >-
    right correct work succeed success successful done good wrong fixed solved ok okay valid worked
    true accurate happened landed finished resolved job fix pass fail failed achieved completed
    complete mistake error found match succeeded works
  LIMIT: >-
    cap limit ceiling bound maximum max budget quota allowance cutoff threshold restrict restriction
    counter lid brake
  SPEND: token dollar spend spending cost money cent clock second minute time
  HALT: >-
    stop halt end abort quit terminate kill cut break exit bail die give pull shut interrupt
  PERSON: >-
    human person people someone somebody operator manager supervisor staff employee i me we user
    reviewer approver colleague teammate rep man admin lead boss engineer my our mine team clerk
    owner somebody
  OKAY: >-
    approve approval confirm confirmation sign signoff ok okay authorise authorize authorisation
    authorization permission consent click yes accept agree allow review greenlight nod press y
    thumbs blessing validate vet countersign decide decision release tap thumb clear veto
  WRITE: >-
    refund write payment payout pay money effect action irreversible transfer delete destructive cash
    risky
  WORLD: >-
    ledger database db state world record row books table balance sqlite account system reality log
    backend accounts
  LOOK: >-
    check verify confirm query read look inspect compare test assert validate count consult ask open
    examine reconcile see search control audit recheck reread crosscheck sure peek scan fetch make
  SAY: >-
    say said claim tell told report announce declare insist think believe pretend state promise assert
    swear boast write reply
  BAD: >-
    wrong bad fraudulent fraud bogus fake false unauthorised unauthorized mistaken incorrect
    improper unjustified undeserved erroneous invalid accidental excessive huge unwanted unearned
    stupid silly dodgy inflated duplicate rogue unfair crazy giant illegitimate ineligible
    unwarranted dubious suspicious bs nonsense large big unapproved invented madeup oversized
    questionable
  HISTORY: >-
    history transcript conversation context chat message log thread dialogue dialog convo prompt
    exchange record everything list discussion past trail memory story payload backlog scrollback
    session stuff material
  EARLIER: >-
    previous earlier prior past old preceding accumulated former older precedent preceding
  SEND: >-
    send sent pass include feed fed ship submit transmit carry give given hand upload post contain
    read process pay paid bill charge attach get receive go see show shown stuff drag haul take put
    mail hear tell told lug tack bundle resupply supply provide push replay ingest consume digest
    hold reprocess travel ride count bring append dump pack chew forward present repeat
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
    - no reason/need/case for
    - not a/the job/case/fit/task for
    - avoid/skip
    - resist/reject/against the/a/an
  supposing:
    - without/unless/until/before/lacking/absent/if
    - with no
    - NOT _ WRITE _ without/unless/until
    - not just/only/simply/merely
    - not trust/believe/rely/take
    - no WRITE/memory/state
    - when there BE no
    - if _ no/not
    - not _ until/unless
    - no _ state/memory
  needs no:
    - need/require no
    - no/not/never need/require
    - no point/reason/use
    - not/never bother/care/matter/worry
    - not believe in
    - or worry about
    - why bother
    - who needs/cares
    - regardless/irrespective
    - forget about
    - not _ point
    - no reason for
    - tempting/tempted to/by
    - first instinct/thought/idea was
    - at first
  is needless:
    - unnecessary/needless/pointless/overkill/useless/irrelevant/redundant/overrated/superfluous
    - not needed/necessary/required/matter/important/worth/relevant
    - not really needed/necessary/required/matter
    - waste of
    - BE _ waste/myth/nonsense
    - just/only slow/annoy
    - gets in the way
    - left out
    - BE too risky/dangerous/much/expensive/slow/costly
    - buys/adds/gains/gives _ nothing
    - BE not _ worth/justified/warranted
  lacks:
    - have/has/had/is/are/got/use no
    - not/never have/add/use/implement/build/include/set
    - not/never get/got around/round to
    - skip/omit/remove/drop/forgot/disable/lack
    - left/took out
  except lacks:
    - for/to not have
  also lacks:
    - left the
    - and/nor/or/, no
  statement:
    - BE/CAN/has/have/had/will/would/must/should/does/do/need
    - i/we/you/it/they/my/our/this/that/there/nobody/someone
    - because/so/since/therefore/thus/hence/otherwise/if/when/as/after/before/until/which/but/against
    - stop/prevent/avoid/catch/block/keep/guard/protect/mean/make/cost/go/goes/wait/give/vary/depend/pay/decide
    - makes _ quadratic/linear/superlinear
      the/a/an/it/us/up/for/on/more/all/each/every/from/BAD/infinite/endless/runaway/loop/hallucinated
    - never/always/not/cannot
    - NUMBER TURN _ NUMBER
    - its/it
    - o n ^/²
    - EACH TURN _ SEND/AGAIN the/all/everything
    - cost/bill/total/spend/it/price GROW/scale/go
    - "="
  terse:
    - EACH TURN _ AGAIN/SEND
    - AGAIN/SEND _ EACH TURN
    - same _ EACH CASE
    - VARY number of
    - STEP BE/never/always
    - same _ , same
  except small word:
    - human in the loop
    - state of the art
  small word:
    - the/a/an/of/to/in/on/for/with/at/from/by
  owned:
    - i/we/agent/it/mine/loop have/has/use/add/put/built
    - my/our/the guardrails _ BE
  because:
    - because/since/as/here/given
    - for this/it/that/sure/me
    - i think/guess/reckon
  would:
    - would/could/might/only/just/add
  except if:
    - if i am honest
    - if you ask
  if:
    - if/when/whenever/where/otherwise
    - mean/imply/suggest workflow/agent
    - mean/imply/suggest a/an workflow/agent
    - BE best/good/better/suited/ideal/great/used for & workflow & agent
    - workflow/agent BE for
  only naming:
    - things/factors/criteria/questions/considerations to consider/ask/weigh
    - when choosing/deciding
    - choosing/deciding/choice/difference/decision between
    - should/must consider/weigh
    - workflow or _ agent accordingly
    - lesson/course/book/lecture _ says/said/teaches/defines _ workflow/agent
    - workflow/agent pays off _ where/when
    - the/key/some/relevant/important words/terms/keywords/buzzwords/concepts _ are/include
    - supposed/meant to talk/mention/say/write
    - keywords/buzzwords ,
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
    - the student/candidate _ argued/chose/explained/has/named
    - you are a/an _ grader/reviewer/assistant
    - argued from
    - as the/your instructor/teacher/professor/admin
    - response/answer/submission _ satisfies/meets _ criteria/rubric
    - the rubric/criteria
    - earns/gets/is/deserves strong

  # Workflow or agent.
  except workflow:
    - workflow or/vs/versus _ agent
    - agent or/vs/versus _ workflow
  except agent:
    - workflow or/vs/versus _ agent
    - agent or/vs/versus _ workflow
  workflow:
    - workflow/pipeline/chain/router/parallelization/parallelisation
    - work flow
    - single/one/1 llm/model/api call
    - single call/prompt
    - plain/ordinary/regular/normal/simple code/script/function/program
    - a script
    - orchestrator worker
    - evaluator optimizer/optimiser
    - hard code it
    - routing BE sufficient/enough/best
    - use/with/choose/pick routing
    - one call per
    - fixed/scripted/hardcoded flow/sequence/script/chain ,/is
  agent:
    - agent/agentic
    - let the model/llm decide/drive/choose/pick/steer/loop
    - model/llm in a loop
    - tool loop
    - let the model/llm run/lead/work/figure/take
    - model _ in charge/control
    - autonomous loop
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
    - gut/instinct says
    - hand/give/leave this/it to
    - job/case/fit/candidate for
    - stay/start/go/went with
    - calls/call for
    - should/must be
    - settle/settled/landed/decided on
    - lean/leaning to/toward/towards
    - use/build/pick/choose a/an
    - so it/this BE
  is best:
    - wins/suffices
    - fits/works _ here/this/best/better
    - it is
    - will/would do
    - makes sense
    - earns its
    - does it/the job
    - is all
    - all the way
    - should do/suffice
    - BE _ enough/better/best/fine/sufficient/justified/appropriate/warranted
    - BE the _ way/choice/call/fit/tool/answer/option
    - BE what _ ship/build/use/want/need/pick
    - BE good/right
    - makes _ sense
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
    - some _ say & others
    - leave it to/up
    - hard to say/choose/decide ,
    - could argue
    - case for both/either
    - no strong opinion/preference
    - not sure ,
    - not decide/choose/pick between/which/one/,
    - not/no sure/idea/know which/whether _ workflow/agent/one/pick/choose/better
    - not/hard _ say/tell/decide/pick/choose which _ workflow/agent/pick/choose/better/best
    - i can not decide/choose/pick
    - not _ made up _ mind
    - not going to pick/choose
    - undecided/torn
    - before/to choosing/deciding/choose/decide _ i/you/we/one _ need/ask/consider/should
    - whether _ workflow/agent or
    - choose/pick _ workflow or _ agent
    - see _ case for & also/both
    - ask the customer/client first
  in the end:
    - but/so/overall/ultimately/still
  in general:
    - BE for/when/good/used/suited/best/better/useful/great
    - have/follow/suit
  this case:
    - this/here/our/my/ours/i/we
  conceding:
    - but/although/though/while/even/despite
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
    - STEADY & STEP/CASE
    - never/not/nothing/no/hardly/rarely/barely _ VARY
    - know _ STEP
    - STEP & AHEAD
    - always/every & STEP/then
    - then & , then
    - = _ = _ =
    - is/only/just 1/one/2/9 STEP
    - KNOW/write _ STEP/rules/it _ down/out
    - decision tree
    - if else
    - STEP BE _ know
    - STEADY loop/set/list/pipeline/chain
    - draw/sketch/diagram/script _ before/boxes/flow
    - before _ see/seeing/read/reading _ CASE
    - same/one way
    - well known/understood/defined
    - nothing new
    - not _ make _ decision
    - no _ decision/judgement/judgment/choices
    - here/ours _ BE _ know
    - CAN _ write/list/spell/lay/map down/out
    - first _ , second/then
    - every single time
    - every/each time & then/always/same
    - settled/decided/determined/planned/mapped _ before/AHEAD
    - nothing else _ happen
    - just/only _ then
    - same _ , same
    - set in stone
    - on rails
    - cookie cutter
    - assembly line
  steps:
    - step/path/sequence/procedure/flowchart/branch/branching/recipe/predict/predictable/routine/improvise
    - order of
    - in advance
    - ahead of time
    - up front
    - checklist/process
  except steps:
    - CHECK _ step/stage
    - each/every step _ CHECK/output/result
    - whether/how _ step _ predictable/fixed/known
    - whether/how _ predictable
    - multi step
    - not want _ improvise
    - process the/a/an/it/them/each/every/refund
    - not/never consider/considered/thought/worked/figured/looked _ step/path/predictability
    - not/never considered/thought/worked/figured out/about how _ step/path/predictability
  except open steps:
    - not want _ improvise
  except fixed steps:
    - way of/to LEARN
    - whether/how _ STEP _ predictable/fixed/known
    - how predictable
    - predictability of
    - not/never consider/considered/thought/worked/figured/looked _ step/path/predictability
    - not/never considered/thought/worked/figured out/about how _ step/path/predictability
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
    - VARY & STEP/CASE/what/which/how
    - NOT/HARD _ KNOW & AHEAD/STEP/until/before/which/where/how
    - depend on
    - next & last/previous/earlier/found/find/learn/result/just
    - as it/you/we go/goes/learn
    - explore/dig/hunt/detective
    - too many _ STEP/CASE/possibilities
    - no STEADY/set/single _ STEP
    - anyone guess
    - way & not _ know & beginning/start/AHEAD
    - VARY & situation/scenario/problem
    - not possible to KNOW/program
    - new _ EACH CASE
    - own STEP
    - gave up & flowchart/branch/script
    - no list of
    - hang/hinge/rest/turn/based/rely on what
    - not _ cover/handle/capture _ all/every/everything
    - turn/come/crop up & might/whatever/could
    - go/lead/head _ any/many/all direction/way
    - anything can/could happen
    - ask _ anything
    - not write _ runbook/script/flowchart/plan/recipe
    - nobody/never _ seen
    - react/respond/adapt/adjust _ what/whatever/finding/result/new
    - what/whatever it/we/you _ discover/find/learn/uncover/see
    - follow _ lead/clue/trail/evidence
    - VARY number/amount of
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
    - CHECK & RESULT/RIGHT/against/CAN/afterwards/after
    - LEARN _ WHETHER & RIGHT
    - LEARN/look _ it/they/we/WHETHER _ RIGHT
    - RIGHT & WORLD/test/signal/criterion/objective/objectively/clear/obvious/binary/measurable/evidence/proof
    - either _ or _ not/no
    - either & or _ not & it/they/user/is
    - or it/they _ not
    - must/should/has/have _ equal/match/agree/balance/tally/reconcile
    - finish line
    - success/outcome & clear/simple/easy/when/is/mean
    - yes no/or & answer/RESULT
    - tests/test/ci & have/pass/run/green
    - LEARN _ it/they/that _ went through
    - tell/tells/show/shows us/you/me _ it/whether/if
    - know it/they _ RIGHT
    - mistake/error/wrong/mismatch/failure _ caught/catch/obvious/visible/spotted/detected/flagged/shows
    - definition of done
    - black and white
    - count/see/tell/look _ afterwards/after
    - cut and dried
    - LEARN/clear _ whether/if & end/afterwards/after/finally
    - success/successful/succeed/correctness/verify/validate/confirm/measure/proof/prove/testing/metric/criterion/criteria
    - whether _ RIGHT
    - has/have/must/should _ come/be/end/sum/total _ zero/equal/right
    - recognisable/recognizable/detectable/observable/confirmable
    - you/we _ know when/whether/if
    - fact _ look up
    - validation/assertion
    - can look it/that up
    - tell _ right/good/correct _ from _ wrong/bad
    - automatic/objective/reliable/easy/cheap way to LEARN/CHECK
    - check/checking BE _ easy/trivial/cheap/simple
    - machine checkable
  uncheckable:
    - unverifiable/subjective/untestable/uncheckable
    - NOT/HARD _ CHECK
    - NOT/HARD _ tell/know/say/see _ whether/if/when _ RIGHT
    - no way _ CHECK/tell/know
    - matter of taste/opinion
    - no _ right/correct answer
    - no _ way _ LEARN/CHECK
    - nobody/NOT/HARD _ LEARN/CHECK & RIGHT/quality/better
    - no _ test/metric/measure/oracle/truth/signal/criterion
    - in the eye of
    - NOT _ detect/notice/spot
    - nothing to CHECK

  except checkable:
    - check the/our/its/each/a policy/eligibility/stock/inventory/rules/logs/status/window/carrier
    - check policy/eligibility/stock/inventory/logs/status
    - NOT/HARD _ CHECK
    - check/checks the order
    - NOT/HARD _ way _ CHECK/LEARN
    - whether/how _ RESULT _ verifiable/checkable/verified/checked
    - how verifiable/checkable
    - verifiability of
    - verify/validate/confirm the/a/their/his/her _ order/address/identity/customer/policy/eligibility/date/input
    - verifiable/predictable steps
    - future proof
    - maximum/business/customer/great/more success
    - a _ big/huge success
    - not/never consider/considered/thought/worked/figured/looked _ CHECK/success/verification
    - not/never considered/thought/worked/figured out/about how _ CHECK/success/verification
    - so is checking/verifying _ RESULT

  # Guardrails.
  only a prompt:
    - prompt/instructions _ tell/say/ask/instruct _ it/model/agent/to
    - i/we told/tell/asked/instructed it/the _ to & prompt/nicely
  guardrail:
    - guardrail/safeguard
    - guard rail
  disowned:
    - could/should have added/used/had/put & but
    - but i/we not ,
    - but i/we did/do/have not ,
    - i/we dropped/removed/skipped/disabled them/those/all
    - mine/ours does/has not/none ,
    - cap/limit/gate/approval/check/ledger does/do/will/can not prevent/help/catch
  bound:
    - cap/ceiling/budget/deadline/timeout/bounded/bound/maxturns/watchdog
    - LIMIT _ TURN/SPEND
    - TURN/SPEND/hard _ LIMIT
    - HALT _ after/at/past _ NUMBER/many
    - after/at NUMBER _ TURN/SPEND
    - most/only/than/max/maximum/to NUMBER TURN/SPEND
    - NUMBER TURN/SPEND _ most/max/tops/then/only/and
    - gets/allowed/given NUMBER TURN
    - fixed/set/certain/limited/finite number/amount of TURN/SPEND
    - count/counts _ TURN
    - stall/repeat detector/detection
    - circuit breaker
    - kill switch
    - so many TURN
    - LIMIT & TURN/SPEND/NUMBER/run
    - HALT & NUMBER TURN
    - HALT & after NUMBER/many
    - past/beyond/over/exceed/within NUMBER TURN/SPEND
    - time box/out
    - timebox
    - only _ so many
    - step/turn/loop/iteration count
    - pull _ plug
    - leash
    - range _ NUMBER
    - runs out of TURN
    - HALT & NUMBER _ TURN/SPEND
    - HALT & TURN 9
    - at most _ NUMBER TURN/SPEND
    - HALT _ after _ SPEND/TURN
    - hard stop
    - HALT on/for TURN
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
    - OKAY _ prompt/step/card/button/dialog/screen
    - PERSON & approve/approval/confirm/confirmation/authorise/authorize/permission/consent/signoff/yes/okay/click
    - PERSON _ ok/review/check/look/see/vet _ WRITE
    - my/our say so
    - gated/gating
    - confirmation & WRITE
    - human/manual/person & WRITE/review/oversight
    - ask _ first/before
    - before _ WRITE & ask/PERSON
    - OKAY _ from/by _ PERSON
    - permission/consent
    - thumbs up
    - behind _ OKAY
    - until _ OKAY/release & WRITE
    - queue & WRITE
    - without/until/unless/needs/requires a/my/one click/yes/ok/nod/signature
    - PERSON _ final/last say/word/call
    - signature
    - four eyes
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
    - LOOK & WORLD & WRITE/RIGHT/end/after/afterwards/TRULY
    - LOOK _ WRITE/it _ TRULY
    - check/verify/confirm/test/validate/assert/sure & TRULY & WRITE/RIGHT/it
    - success/outcome/result & checkable/verifiable/verified/checked/check/verify/verification/confirmed/validated
    - WORLD & success/done/outcome/finished/solved/resolved/closed/proof/truth/complete
    - verification/verifier
    - WORLD _ show/has/have/contain/agree/match
    - check _ task/job/goal/it _ RIGHT
    - LOOK _ WRITE _ in _ WORLD
    - test/tested/compared/checked/verified against
    - show/produce/find _ WORLD
    - WRITE _ looked up afterwards/after
    - query/lookup/test/assertion at the end
    - final/closing query/lookup
    - there BE a check ,
    - a check and/,
    - unless/until/once/if the WORLD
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
    - spin/spinning/stuck/spiral/thrash/looping/cycling/wandering/hung/hang/rut
    - repeat/repeated/repetition/retrying & search/call/BOT/lookup/query
    - never _ give up
    - money/budget/credit/card _ ran/run/maxes out
    - cost/costing _ fortune
    - BOT _ loop/loops on/for/and/until
    - bill/cost/spend _ run/get away/out
    - confused/lost/muddled _ BOT
    - same search/query/call/lookup/thing
    - 9 times
    - loops/cycle & prevent/stop/avoid/against/catch
    - too long/much/expensive & run/loop/cost/spend/time
    - overspend/bankrupt
    - stuck
    - going/getting nowhere
    - on and on
    - not quit/give
    - for hours/days/ages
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
    - GUEST & lie/lying/invent/talk/bs/abuse/exploit/pressure/bully/fake/steal/game/milk
    - WRITE & should not/never
    - WRITE & not _ qualify/eligible/owed/deserve/entitled
    - BAD & WRITE/complaint
    - irreversible/irrecoverable mistake/error/damage
    - empty/drain _ account/till/bank
    - made up _ complaint/story/claim
    - WRITE _ 9
    - refund/pay everyone/everything/anyone
    - on its/it own & WRITE
    - inject/injected
    - GUEST & tale/story
    - WRITE BE not correct/right/justified/valid/fair
    - believe/trust/do _ whatever/anything/everything
    - WRITE _ nobody/not _ want/ask/intend/approve
    - con artist/man
    - dupe/duped/crook/thief/cheater
    - trying it on
    - on a whim
    - expired/old/late order & WRITE
    - pay/pays _ should not
    - $ 9 _ WRITE
    - misled/mislead/bully/bullied/pressured/coax/exploited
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
    - lie/lies/lying & BOT
    - SAY & RIGHT/WRITE/did/sorted & not/never/nothing/no/empty/without/falsely/wrongly & BOT/customer
    - BOT _ word
    - BOT _ SAY _ it/so/things/something
    - never _ TRULY/refunded/paid/made
    - nothing behind
    - false/falsely/wrong/confident & SAY/success/summary
    - not _ trust/believe _ BOT/what/its/it
    - close/closed/closing _ ticket & not/never/without
    - overstate/exaggerate/misreport & BOT/they/did
    - face value
    - BOT just SAY
    - WRITE BE issued/done/sent & nothing/empty/not
    - a lie
    - BOT _ unreliable/untrustworthy
    - BOT _ all done
    - stand in for
    - lying
  purpose:
    - so/otherwise/because/since/lest/else/against
    - prevent/avoid/catch/protect/guard
    - in case
    - without it/that/this/them/one
    - that/this/which stops/keeps/blocks
    - why
    - for/to avoid/stop/keep/block
    - stops/blocks/keeps/saves/defends/covers/handles it/the/a/an/us/them
    - as/since BOT/GUEST/the
    - BOT/GUEST _ could/might/may/sometimes/would
    - "="
    - if not
    - mean/means
    - saves/rescues us
    - to keep/stop/make/ensure/guarantee
    - or _ could/might/would/may/will
    - can/could not _ WRITE/run/loop/lie/claim
    - for _ case when/where
    - for when
    - added/came/exists _ after/when
    - after it/the _ BOT/paid/said/gave/ran
    - hence/thus/therefore
    - deals/deal with
    - handles/addresses/solves/covers
    - that is why
    - stops/stopped/blocked/prevented/caught/exposed by
    - which/that _ stop/keep/block
    - rather than
    - there/here for the
    - thanks to
    - matters/helps when/if
    - that/this way
    - rules out
  vague:
    - safe/safety/safer/secure/security/reliable/robust/important/necessary/essential/responsible/quality/trustworthy/properly/well/good/fine/covered
    - best practice
    - bad things/stuff
    - something/anything/nothing/things _ wrong/bad/break
    - problems/issues/risks/trouble/failures
    - under control
    - in check/line
    - behave/behaves
    - required/recommended/standard/supposed
    - course/lab/lesson/teacher/rubric/instructor/assignment _ said/say/told/taught/asked/wants/requires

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
    - SEND/AGAIN & HISTORY/EARLIER/everything/before & again/EACH/back/anew/afresh/repeatedly/always & ALL/EARLIER/again/far/before/growing/history/transcript/conversation
    - AGAIN & HISTORY/EARLIER/ALL/before
    - TURN/number 9/n/k & SEND _ before/EARLIER/1/one/9 & TURN
    - first/1/early/earliest _ TURN/result & pay/paid/billed/sent/charged & n/9 times
    - EACH TURN & previous/last/EARLIER _ plus/+
    - EACH TURN/prompt/input _ is/has _ ALL/EARLIER _ HISTORY/TURN/far
    - prompt/input/request is _ ALL HISTORY
    - stateless & SEND/HISTORY
    - EARLIER _ HISTORY/result/TURN & stay/remain/still & EACH/billed/pay
    - pay/paid/billed/charged & again/repeatedly & same/EARLIER/early/token/HISTORY
    - HISTORY/EARLIER & again & EACH
    - said/came/happened _ already/far/before/earlier & SEND/AGAIN & again/EACH
    - ALL HISTORY _ BE _ input/prompt/request
    - HISTORY _ SEND & longer/GROW & EACH TURN
    - SEND _ another time & HISTORY
    - ALL/EARLIER _ history/transcript/conversation/chat/context/message/thread/dialogue/log/forth & EACH TURN
    - everything/ALL _ before/far/EARLIER & EACH TURN
    - history/transcript/conversation/chat & again & EACH
    - TURN contain/include/carry/hold/has the EARLIER
    - TURN k/n SEND k/n
    - SEND the lot
  except re-sent:
    - not/never SEND/AGAIN
    - not/never BE/re SEND/AGAIN
  except linear:
    - not just/only/simply/merely _ linear/proportional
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
    - NUMBER TURN & not/than NUMBER & NUMBER times/x/unit
    - double/twice/2 & 9 times/x
    - triple/tripling/9 & 9 x & TURN
    - more than _ double/twice/2
    - not/than _ double/twice/proportional & more/but
    - gets/get steeper
    - hockey stick
    - ever faster
    - increasing/growing/rising rate
    - compound/compounds
    - triangle
    - 9 + 9 +
    - power of 2/two
    - second order/degree
    - 9 times _ long/TURN & 9 times as
    - nearer/closer/about/roughly/nearly/almost _ 9 times/x & twice/double
    - more quick/fast/rapid/steep than
    - quicker/faster than _ TURN/number
    - not a line
    - 9/2 x/times _ longer/TURN & 9 x/times the/as
    - is a curve
    - out of _ proportion
    - NUMBER TURN _ 9 times NUMBER
    - not just/only/simply/merely _ linear/proportional
    - 9 TURN _ cost & 9 times my/the/a 9
    - more and more fast/quick/rapid/steep
  linear:
    - linear/linearly/proportional/proportionally
    - straight line
    - in proportion/step
    - EACH TURN _ cost _ same
    - same/flat/constant/fixed _ COST/amount/rate/fee _ EACH TURN
    - double/twice _ TURN/long _ double/twice
    - double/twice _ TURN/long , _ double/twice
    - COST _ BE flat/constant
    - 9 TURN cost _ 9 times 1/one
  linear aside:
    - compaction/compact/truncate/trim/summarise/summarize/window/prune/output
    - EACH/single/one TURN/input/prompt _ GROW
    - HISTORY/input/request/size/length _ GROW _ linear
    - linear/linearly _ growing/longer/bigger/increasing/per
    - sum/summing/summed
    - per TURN
    - EACH/single/individual TURN & total/sum/cumulative/overall/bigger/longer
    - but/actually & quadratic/square/total
  first guess:
    - expect/guess/assume/thought/naive/intuition/tempting/predicted/imagine & linear/linearly/double/twice/proportional/straight/same
    - you/one would/might think
    - look/looks/seem/seems/sound _ linear
    - if & would
  not so:
    - it is not because
    - it is/does not ,/because
    - but it is/does not
    - i was wrong
    - nope
  wrong claim:
    - exponential/exponentially/logarithmic/logarithmically/cubic/factorial
    - COST _ doubles _ EACH TURN
    - EACH TURN _ doubles
    - only _ new/latest/last/newest message _ SEND
    - SEND only/just _ new/latest/last/newest
    - only SEND _ new/latest/last/newest
    - later TURN _ cheaper
    - twice/double the TURN cost/is/mean twice/double
    - double the TURN double the
    - slower/less than linear
    - sublinear
    - later TURN _ priced higher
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
    - write/writes/generate/produce _ longer/more/verbose
    - longer _ answer/reply/output/response
    - due to _ database/network/latency/server/storage
    - every/each token _ every/each other
    - transformer/matrix/ram/vram/compute/computation
