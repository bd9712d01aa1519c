<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Bluff in teams">
  <testsuite name="13" tests="2" failures="1" errors="0" skipped="0">
    <testcase classname="13" name="Legal">
      <system-out>Right in 50 of 50 games. These games are a sample, against random moves.
</system-out>
    </testcase>
    <testcase classname="13" name="Beats chance">
      <failure message="33.12 of 50 points">Scored 53.0 of 80 (49-23-8) against random; 80.0 (100%) is needed.

Against random: A game of bluff. Your bot began.
  Your bot raised on 1.
  The opponent raised on 7.
  Your bot raised on 9.
  The opponent raised on 9.
  Your bot folded on 4.
  The opponent raised on 2.
The opponent won.

To play it again:
  arena replay --bot bot.py --case 1LGJsdWZmQGJiOTNmMzY2MWQ3YjEyNWMIAOjtvsIDsIKGgwgGAACVtsvT8-Sc5cUBAAAAAAMDA_6D_Q
</failure>
    </testcase>
  </testsuite>
  <testsuite name="14" tests="2" failures="1" errors="0" skipped="0">
    <testcase classname="14" name="Legal">
      <system-out>Right in 50 of 50 games. These games are a sample, against random moves.
</system-out>
    </testcase>
    <testcase classname="14" name="Beats chance">
      <failure message="33.12 of 50 points">Scored 53.0 of 80 (49-23-8) against random; 80.0 (100%) is needed.

Against random: A game of bluff. Your bot began.
  Your bot raised on 1.
  The opponent raised on 7.
  Your bot raised on 9.
  The opponent raised on 9.
  Your bot folded on 4.
  The opponent raised on 2.
The opponent won.

To play it again:
  arena replay --bot bot.py --case 1LGJsdWZmQGJiOTNmMzY2MWQ3YjEyNWMIAOjtvsIDsIKGgwgGAACVtsvT8-Sc5cUBAAAAAAMDA_6D_Q
</failure>
    </testcase>
  </testsuite>
  <testsuite name="15" tests="2" failures="2" errors="0" skipped="0">
    <testcase classname="15" name="Legal">
      <failure message="25 of 50 points">Right in 25 of 50 games. These games are a sample, against random moves.

A game of bluff. Your bot began.
  Your bot raised on 4.
  The opponent folded on 8.
  Your bot raised on 3.
  The opponent folded on 10.
Your bot returned the string &apos;call&apos;, where one of &quot;fold&quot;, &quot;raise&quot; is needed.
  in: move(card=7)

To play it again:
  arena replay --bot bot.py --case 1LGJsdWZmQGJiOTNmMzY2MWQ3YjEyNWMIANuD6sUK6L3Vzg0GAASrh_GwjqfKjDsAAAAAAQED1BkT
</failure>
    </testcase>
    <testcase classname="15" name="Beats chance">
      <failure message="25.93 of 50 points">Scored 41.5 of 80 (40-37-3) against random; 80.0 (100%) is needed.

Against random: A game of bluff. The opponent began.
  The opponent folded on 5.
  Your bot raised on 9.
  The opponent raised on 7.
  Your bot raised on 9.
Your bot returned the string &apos;call&apos;, where one of &quot;fold&quot;, &quot;raise&quot; is needed.
  in: move(card=7)

To play it again:
  arena replay --bot bot.py --case 1LGJsdWZmQGJiOTNmMzY2MWQ3YjEyNWMIAvmYgZ0L4Per8wwGAASVwNXOn5Stpa4BAgAAAAEDA3xn8A
</failure>
    </testcase>
  </testsuite>
</testsuites>
