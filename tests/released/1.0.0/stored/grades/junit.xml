<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Homework">
  <testsuite name="1001" tests="6" failures="5" errors="0" skipped="0">
    <testcase classname="1001" name="Loads">
      <system-out>The bot builds and loads.
</system-out>
    </testcase>
    <testcase classname="1001" name="Legal">
      <failure message="10 of 20 points">Right in 6 of 12 piles. Played 72 games as the chooser and in both forced seats: every line of the opponent for piles 1 to 8, and every position that the bot can be led to for piles 9 to 12. A pile may be left early once it has failed.

A pile of 7 cakes. Your bot had the choice of who starts.
  Your bot chose to move first.
Your bot took 4 cakes with 7 left, but a turn takes 1, 2 or 3. Legal moves: 1, 2, 3.
  in: move(cakes=7, last=0)
  its last output:
  | I see 7

To play it again:
  arena replay --bot bot.cpp --case 1CmNha2VzBA4AAATb_7zY_6PgqKABBgAAAFziIA
</failure>
    </testcase>
    <testcase classname="1001" name="Wins">
      <failure message="17.5 of 30 points">Right in 7 of 12 piles. Played 26 games as the chooser: every line of the opponent for piles 1 to 8, and every position that the bot can be led to for piles 9 to 12. A pile may be left early once it has failed.

A pile of 1 cake. Your bot had the choice of who starts.
Your bot chose to move first.
With 1 cake, whoever moves second can force a win: firstmove(1) should give false.

To play it again:
  arena replay --bot bot.cpp --case 1CmNha2VzBAIAAAC-tLrUl_Tf0ScAAAAArq5f
</failure>
    </testcase>
    <testcase classname="1001" name="Converts">
      <failure message="3.33 of 10 points">Right in 3 of 9 piles. Played 36 games as the chooser and in both forced seats: every line of the opponent for piles 1 to 9. A pile may be left early once it has failed.

A pile of 1 cake. Your bot had the choice of who starts.
Your bot chose to move first.
With 1 cake, whoever moves second can force a win: firstmove(1) should give false.

To play it again:
  arena replay --bot bot.cpp --case 1CmNha2VzBAIAAAC-tLrUl_Tf0ScAAAAArq5f
</failure>
    </testcase>
    <testcase classname="1001" name="Share">
      <failure message="4.86 of 10 points">Scored 35.0 of 80 (35-45-0) against random; 72.0 (90%) is needed.

Against random: A pile of 7 cakes. Your bot had the choice of who starts.
  Your bot chose to move first.
Your bot took 4 cakes with 7 left, but a turn takes 1, 2 or 3. Legal moves: 1, 2, 3.
  in: move(cakes=7, last=0)
  its last output:
  | I see 7

To play it again:
  arena replay --bot bot.cpp --case 1CmNha2VzBA4AAASkyPz_q_rQ_oEBGAAAAP7n0A
</failure>
    </testcase>
    <testcase classname="1001" name="Rank">
      <failure message="10 of 20 points">Rank 2 of 3 in the tournament of the class, with the record 16-24-0.
</failure>
    </testcase>
  </testsuite>
  <testsuite name="1002" tests="6" failures="0" errors="0" skipped="0">
    <testcase classname="1002" name="Loads">
      <system-out>The bot builds and loads.
</system-out>
    </testcase>
    <testcase classname="1002" name="Legal">
      <system-out>Right in 12 of 12 piles. Played 101 games as the chooser and in both forced seats: every line of the opponent for piles 1 to 8, and every position that the bot can be led to for piles 9 to 12.
</system-out>
    </testcase>
    <testcase classname="1002" name="Wins">
      <system-out>Right in 12 of 12 piles. Played 27 games as the chooser: every line of the opponent for piles 1 to 8, and every position that the bot can be led to for piles 9 to 12.
</system-out>
    </testcase>
    <testcase classname="1002" name="Converts">
      <system-out>Right in 9 of 9 piles. Played 56 games as the chooser and in both forced seats: every line of the opponent for piles 1 to 9.
</system-out>
    </testcase>
    <testcase classname="1002" name="Share">
      <system-out>Scored 77.0 of 80 (77-3-0) against random; 72.0 (90%) is needed.
</system-out>
    </testcase>
    <testcase classname="1002" name="Rank">
      <system-out>Rank 1 of 3 in the tournament of the class, with the record 33-7-0.
</system-out>
    </testcase>
  </testsuite>
  <testsuite name="1003" tests="6" failures="4" errors="0" skipped="0">
    <testcase classname="1003" name="Loads">
      <system-out>The bot builds and loads.
</system-out>
    </testcase>
    <testcase classname="1003" name="Legal">
      <system-out>Right in 12 of 12 piles. Played 114 games as the chooser and in both forced seats: every line of the opponent for piles 1 to 8, and every position that the bot can be led to for piles 9 to 12.
</system-out>
    </testcase>
    <testcase classname="1003" name="Wins">
      <failure message="2.5 of 30 points">Right in 1 of 12 piles. Played 32 games as the chooser: every line of the opponent for piles 1 to 8, and every position that the bot can be led to for piles 9 to 12. A pile may be left early once it has failed.

A pile of 1 cake. Your bot had the choice of who starts.
Your bot chose to move first.
With 1 cake, whoever moves second can force a win: firstmove(1) should give false.

To play it again:
  arena replay --bot bot.cpp --case 1CmNha2VzBAIAAAC-tLrUl_Tf0ScAAAAArq5f
</failure>
    </testcase>
    <testcase classname="1003" name="Converts">
      <failure message="1.11 of 10 points">Right in 1 of 9 piles. Played 20 games as the chooser and in both forced seats: every line of the opponent for piles 1 to 9. A pile may be left early once it has failed.

A pile of 1 cake. Your bot had the choice of who starts.
Your bot chose to move first.
With 1 cake, whoever moves second can force a win: firstmove(1) should give false.

To play it again:
  arena replay --bot bot.cpp --case 1CmNha2VzBAIAAAC-tLrUl_Tf0ScAAAAArq5f
</failure>
    </testcase>
    <testcase classname="1003" name="Share">
      <failure message="5 of 10 points">Scored 36.0 of 80 (36-44-0) against random; 72.0 (90%) is needed.

Against random: A pile of 1 cake. Your bot had the choice of who starts.
Your bot chose to move first.
With 1 cake, whoever moves second can force a win: firstmove(1) should give false.

To play it again:
  arena replay --bot bot.cpp --case 1CmNha2VzBAIAAAC-tLrUl_Tf0ScAAAAArq5f
</failure>
    </testcase>
    <testcase classname="1003" name="Rank">
      <failure message="0 of 20 points">Rank 3 of 3 in the tournament of the class, with the record 11-29-0.
</failure>
    </testcase>
  </testsuite>
  <testsuite name="1004" tests="6" failures="6" errors="0" skipped="0">
    <testcase classname="1004" name="Loads">
      <failure message="0 of 10 points">Your bot did not compile.
  the compiler said:
  | bot.cpp:1:1: error: expected unqualified-id before &apos;this&apos;
  |     1 | this is not C++
  |       | ^~~~

To see it again:
  arena replay --bot bot.cpp --case 1CmNha2VzBAIAAAAAAAAAAOLVdA
</failure>
    </testcase>
    <testcase classname="1004" name="Legal">
      <failure message="0 of 20 points">Your bot did not compile.
  the compiler said:
  | bot.cpp:1:1: error: expected unqualified-id before &apos;this&apos;
  |     1 | this is not C++
  |       | ^~~~

To see it again:
  arena replay --bot bot.cpp --case 1CmNha2VzBAIAAAAAAAAAAOLVdA
</failure>
    </testcase>
    <testcase classname="1004" name="Wins">
      <failure message="0 of 30 points">Your bot did not compile.
  the compiler said:
  | bot.cpp:1:1: error: expected unqualified-id before &apos;this&apos;
  |     1 | this is not C++
  |       | ^~~~

To see it again:
  arena replay --bot bot.cpp --case 1CmNha2VzBAIAAAAAAAAAAOLVdA
</failure>
    </testcase>
    <testcase classname="1004" name="Converts">
      <failure message="0 of 10 points">Your bot did not compile.
  the compiler said:
  | bot.cpp:1:1: error: expected unqualified-id before &apos;this&apos;
  |     1 | this is not C++
  |       | ^~~~

To see it again:
  arena replay --bot bot.cpp --case 1CmNha2VzBAIAAAAAAAAAAOLVdA
</failure>
    </testcase>
    <testcase classname="1004" name="Share">
      <failure message="0 of 10 points">Your bot did not compile.
  the compiler said:
  | bot.cpp:1:1: error: expected unqualified-id before &apos;this&apos;
  |     1 | this is not C++
  |       | ^~~~

To see it again:
  arena replay --bot bot.cpp --case 1CmNha2VzBAIAAAAAAAAAAOLVdA
</failure>
    </testcase>
    <testcase classname="1004" name="Rank">
      <failure message="0 of 20 points">Your bot did not compile.
  the compiler said:
  | bot.cpp:1:1: error: expected unqualified-id before &apos;this&apos;
  |     1 | this is not C++
  |       | ^~~~

To see it again:
  arena replay --bot bot.cpp --case 1CmNha2VzBAIAAAAAAAAAAOLVdA
</failure>
    </testcase>
  </testsuite>
  <testsuite name="1005" tests="1" failures="0" errors="1" skipped="0">
    <testcase classname="1005" name="Submission">
      <error message="needs_review">there is no C++ source file (.cpp, .cc or .cxx), only &quot;essay.txt&quot;</error>
    </testcase>
  </testsuite>
  <testsuite name="1006" tests="1" failures="0" errors="0" skipped="1">
    <testcase classname="1006" name="Submission">
      <skipped message="missing">on the roster, but with no submission</skipped>
    </testcase>
  </testsuite>
</testsuites>
