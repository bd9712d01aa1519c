<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Bluff">
  <testsuite name="1001" tests="5" failures="2" errors="0" skipped="0">
    <testcase classname="1001" name="Legal">
      <system-out>Right in 50 of 50 games. These games are a sample, against random moves.
</system-out>
    </testcase>
    <testcase classname="1001" name="Raises on a ten">
      <system-out>Right in 50 of 50 games. These games are a sample, against the test&apos;s own opponent.
</system-out>
    </testcase>
    <testcase classname="1001" name="Beats chance">
      <failure message="18.56 of 30 points">Scored 49.5 of 80 (43-24-13) against random; 80.0 (100%) is needed.

Against random: A game of bluff. The opponent began.
  The opponent folded on 5.
  Your bot folded on 5.
  The opponent raised on 10.
  Your bot raised on 9.
  The opponent folded on 10.
  Your bot raised on 10.
The opponent won.

To play it again:
  arena replay --bot bot.py --case 1LGJsdWZmQGJiOTNmMzY2MWQ3YjEyNWMIAt2D7tMC1IvDlw4GAADaqqCS3MOjyUYAAAAAAQMBOWwX
</failure>
    </testcase>
    <testcase classname="1001" name="Contest">
      <system-out>Rank 1 of 4 in the tournament of the class, with the record 40-19-1.
</system-out>
    </testcase>
    <testcase classname="1001" name="Style">
      <failure message="8 of 10 points"></failure>
    </testcase>
  </testsuite>
  <testsuite name="1002" tests="5" failures="2" errors="0" skipped="0">
    <testcase classname="1002" name="Legal">
      <system-out>Right in 50 of 50 games. These games are a sample, against random moves.
</system-out>
    </testcase>
    <testcase classname="1002" name="Raises on a ten">
      <system-out>Right in 50 of 50 games. These games are a sample, against the test&apos;s own opponent.
</system-out>
    </testcase>
    <testcase classname="1002" name="Beats chance">
      <failure message="12.18 of 30 points">Scored 32.5 of 80 (25-40-15) against random; 80.0 (100%) is needed.

Against random: A game of bluff. The opponent began.
  The opponent folded on 5.
  Your bot folded on 5.
  The opponent raised on 10.
  Your bot raised on 9.
  The opponent folded on 10.
  Your bot raised on 10.
The opponent won.

To play it again:
  arena replay --bot bot.cpp --case 1LGJsdWZmQGJiOTNmMzY2MWQ3YjEyNWMIAt2D7tMC1IvDlw4GAADaqqCS3MOjyUYAAAAAAQMBOWwX
</failure>
    </testcase>
    <testcase classname="1002" name="Contest">
      <failure message="6.66 of 20 points">Rank 3 of 4 in the tournament of the class, with the record 25-31-4.
</failure>
    </testcase>
    <testcase classname="1002" name="Style">
      <system-out></system-out>
    </testcase>
  </testsuite>
  <testsuite name="1003" tests="5" failures="5" errors="0" skipped="0">
    <testcase classname="1003" name="Legal">
      <failure message="14.8 of 20 points">Right in 37 of 50 games. These games are a sample, against random moves.

A game of bluff. Your bot began.
  Your bot raised on 6.
  The opponent raised on 1.
  Your bot raised on 8.
  The opponent raised on 4.
Your bot returned the string &apos;call&apos;, where one of &quot;fold&quot;, &quot;raise&quot; is needed.
  in: move(card=7)

To play it again:
  arena replay --bot bot.py --case 1LGJsdWZmQGJiOTNmMzY2MWQ3YjEyNWMIAMCKp4wDosjGkwYGAASwgauFsOC-gvkBCAAAAAMDA51e1w
</failure>
    </testcase>
    <testcase classname="1003" name="Raises on a ten">
      <failure message="14.8 of 20 points">Right in 37 of 50 games. These games are a sample, against the test&apos;s own opponent.

A game of bluff. Your bot began.
  Your bot raised on 6.
  The opponent raised on 1.
  Your bot raised on 8.
  The opponent raised on 4.
Your bot returned the string &apos;call&apos;, where one of &quot;fold&quot;, &quot;raise&quot; is needed.
  in: move(card=7)

To play it again:
  arena replay --bot bot.py --case 1LGJsdWZmQGJiOTNmMzY2MWQ3YjEyNWMIAMCKp4wDosjGkwYGAASwgauFsOC-gvkBCAAAAAMDA51e1w
</failure>
    </testcase>
    <testcase classname="1003" name="Beats chance">
      <failure message="14.43 of 30 points">Scored 38.5 of 80 (37-40-3) against random; 80.0 (100%) is needed.

Against random: A game of bluff. Your bot began.
  Your bot raised on 6.
  The opponent raised on 1.
  Your bot raised on 8.
  The opponent folded on 4.
Your bot returned the string &apos;call&apos;, where one of &quot;fold&quot;, &quot;raise&quot; is needed.
  in: move(card=7)

To play it again:
  arena replay --bot bot.py --case 1LGJsdWZmQGJiOTNmMzY2MWQ3YjEyNWMIAMCKp4wDosjGkwYGAASwgauFsOC-gvkBCAAAAAMBAw0kpw
</failure>
    </testcase>
    <testcase classname="1003" name="Contest">
      <failure message="0 of 20 points">Rank 4 of 4 in the tournament of the class, with the record 20-40-0.
</failure>
    </testcase>
    <testcase classname="1003" name="Style">
      <failure message="5 of 10 points"></failure>
    </testcase>
  </testsuite>
  <testsuite name="1004" tests="5" failures="3" errors="0" skipped="0">
    <testcase classname="1004" name="Legal">
      <system-out>Right in 50 of 50 games. These games are a sample, against random moves.
</system-out>
    </testcase>
    <testcase classname="1004" name="Raises on a ten">
      <system-out>Right in 50 of 50 games. These games are a sample, against the test&apos;s own opponent.
</system-out>
    </testcase>
    <testcase classname="1004" name="Beats chance">
      <failure message="20.81 of 30 points">Scored 55.5 of 80 (51-20-9) against random; 80.0 (100%) is needed.

Against random: A game of bluff. The opponent began.
  The opponent folded on 5.
  Your bot raised on 5.
  The opponent raised on 10.
  Your bot raised on 9.
  The opponent folded on 10.
  Your bot raised on 10.
The opponent won.

To play it again:
  arena replay --bot bot.cpp --case 1LGJsdWZmQGJiOTNmMzY2MWQ3YjEyNWMIAt2D7tMC1IvDlw4GAADaqqCS3MOjyUYAAAAAAQMBOWwX
</failure>
    </testcase>
    <testcase classname="1004" name="Contest">
      <failure message="13.33 of 20 points">Rank 2 of 4 in the tournament of the class, with the record 31-26-3.
</failure>
    </testcase>
    <testcase classname="1004" name="Style">
      <failure message="3 of 10 points"></failure>
    </testcase>
  </testsuite>
  <testsuite name="1005" tests="1" failures="0" errors="0" skipped="1">
    <testcase classname="1005" name="Submission">
      <skipped message="missing">on the roster, but with no submission</skipped>
    </testcase>
  </testsuite>
</testsuites>
