version: 1

tables:
  - examples/pkmn/roster.csv
  - examples/pkmn/moves.csv

harness:
  module: examples/pkmn/harness.ts

arena:
  roster: { table: examples/pkmn/roster.csv }
  independent: true
  params: { mistakes: 0.4 }
  winRate: { min: 45%, max: 55% }
  nashGap: { max: 0.005 }
  diagnosis: { abilities: moves }

references:
  moves: { table: examples/pkmn/roster.csv, field: moves, separator: "|", to: examples/pkmn/moves.csv }

knobs:
  "examples/pkmn/roster.csv:*.hp": { min: 40, max: 160, step: 5 }
  "examples/pkmn/moves.csv:*.power": { min: 40, max: 120, step: 5 }
