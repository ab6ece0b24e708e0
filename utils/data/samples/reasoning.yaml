# Model-written and model-labelled rows, for trying things out. They are no benchmark.
aime2024:
  - {problem: "Find the sum of the positive divisors of $28$.", answer: "056", url: sample_AIME_I}
  - {problem: "Find the remainder when $2^{10}$ is divided by $1000$.", answer: "024", url: sample_AIME_I}
  - {problem: "How many diagonals does a convex polygon with $12$ sides have?", answer: "054", url: sample_AIME_II}
  - {problem: "Find the least positive integer divisible by each of $1, 2, \\ldots, 7$.", answer: "420", url: sample_AIME_II}
aime2025_i:
  - {question: "Find the sum of the first $20$ positive odd integers.", answer: "400"}
  - {question: "A right triangle has legs $20$ and $21$. Find its perimeter.", answer: "70"}
aime2025_ii:
  - {question: "Find the measure in degrees of an interior angle of a regular decagon.", answer: "144^\\circ"}
  - {question: "In how many ways can $3$ books be chosen from $10$ different books?", answer: "120"}
aime2026:
  - {problem: "Find the number of zeros at the end of $100!$.", answer: 24, problem_idx: 1}
  - {problem: "Real numbers satisfy $x+y=10$ and $xy=21$. Find $x^2+y^2$.", answer: 58, problem_idx: 2}
  - {problem: "How many three-digit positive integers are palindromes?", answer: 90, problem_idx: 16}
  - {problem: "Two fair dice sum to $8$ with probability $m/n$ in lowest terms. Find $m+n$.", answer: 41, problem_idx: 17}
flawed_fictions: &stories
  - story: <p>The miller had never learned to read. He kept his accounts with notches on a stick.</p><p>One morning a letter came from the city. He read it twice and saddled his mule.</p>
    cont_error: 1
    cont_error_lines: He read it twice and saddled his mule.
    contradicted_lines: The miller had never learned to read.
  - {story: "<p>A heron stood all day in the shallows. At dusk she caught one small fish.</p><p>She was content, and flew home to the willows.</p>", cont_error: 0}
  - story: <p>The only bridge was swept away in March, and nobody rebuilt it.</p><p>In May the tinker drove his cart over the bridge to the fair.</p>
    cont_error: 1
    cont_error_lines: In May the tinker drove his cart over the bridge to the fair.
    contradicted_lines: The only bridge was swept away in March, and nobody rebuilt it.
  - {story: "<p>The weaver lost her key in the snow. She slept at her sister's house.</p><p>When the thaw came, she found the key beside the gate.</p>", cont_error: 0}
  - {story: "<p>The young king feared the sea. An old sailor taught him to swim.</p><p>In time he crossed the bay alone.</p>", cont_error: 0}
  - story: <p>The shepherd was an only child. He lived alone on the hill.</p><p>When wolves came, his elder brother ran out with a lantern.</p>
    cont_error: 1
    cont_error_lines: When wolves came, his elder brother ran out with a lantern.
    contradicted_lines: The shepherd was an only child.
flawed_fictions_long: *stories
reddit_threads:
  - title: Why is my bread so dense?
    body: This is my third loaf and it is a brick again.
    comments:
      - {username: sample_baker, comment: "How old is your yeast?"}
      - {username: sample_novice, comment: "About two years, u/sample_baker. Is that bad?"}
      - {username: sample_baker, comment: "Yes. Buy a fresh packet and test it in warm water."}
      - {username: sample_passerby, comment: "Same thing happened to me last winter."}
      - {username: sample_novice, comment: "Fresh yeast worked. Thank you both!"}
  - title: Bike chain keeps slipping
    body: null
    comments:
      - {username: sample_mechanic, comment: "Measure the chain. It is probably stretched."}
      - {username: sample_rider, comment: "It is only a month old, though."}
      - {username: sample_mechanic, comment: "Then I take that back: look at the cassette."}
