class: !function eval_atlas.harness.task.AtlasTask
benchmark: !function eval_atlas.benchmarks.aime.Aime
output_type: generate_until
num_fewshot: 0
budget: 32768
to_document: !function eval_atlas.benchmarks.aime.problem
text_columns: {problem: problem}
gold_column: answer
doc_to_text: |-
  {% if settings.instruction_prompt_pre is none %}Work through this competition problem, showing your reasoning. The answer is an integer from 0 to 999; end by writing it inside \boxed{}.

  {% else %}{{settings.instruction_prompt_pre}}{% endif %}{{problem}}{{settings.instruction_prompt_post}}
filter_list:
  - name: answer
    filter:
      - function: !function eval_atlas.benchmarks.filters.drop_reasoning
      - function: !function eval_atlas.benchmarks.filters.last_box
      - function: !function eval_atlas.benchmarks.filters.read_integer
headline: [reward]
metric_list:
  - {metric: reward}
  - {metric: format_reward}
  - {metric: unfinished, higher_is_better: false}
  - {metric: pass_at_k}
  - {metric: majority_at_k}
metadata:
  version: 1
