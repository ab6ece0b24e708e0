include: _template.yaml
task: aime2026_ii
eval_data: aime2026
part: 2
