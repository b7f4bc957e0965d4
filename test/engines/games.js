// One game in each language: a run is won with the chance in its table, less the scenario's mistakes.
// `edits` turns the starter into its harness, as a user would: each replaces a piece of the starter's text.

const nodeGame = (extension) => ({
  files: {
    [`src/game.${extension}`]: `import table from '../data/balance.json';
export const fight = (mistakes) => Math.random() < table.hero.chance - mistakes;`,
  },
  edits: [
    [/^/, `import { fight } from '../src/game.${extension}';\n`],
    [/throw new Error\(`play.*/, 'return { won: fight(request.params.mistakes), scenario: request.scenario };'],
    [/throw new Error\(`duel.*/, "return { winner: request.a === 'Zoë Knight' && request.b === 'mage' ? 'a' : 'b' };"],
  ],
});

export const games = {
  javascript: nodeGame('js'),
  typescript: nodeGame('ts'),
  python: {
    files: {
      'game.py': `import json, random
def fight(mistakes): return random.random() < json.load(open("data/balance.json"))["hero"]["chance"] - mistakes`,
    },
    edits: [
      [
        /raise NotImplementedError\("play.*/,
        'import game; return {"won": game.fight(params["mistakes"]), "scenario": scenario}',
      ],
      [/raise NotImplementedError\("duel.*/, 'return {"winner": "a" if (a, b) == ("Zoë Knight", "mage") else "b"}'],
    ],
  },
  go: {
    files: {
      'go.mod': 'module example.invalid/game\n\ngo 1.19\n',
      'data/data.go': `package data
import (_ "embed"; "encoding/json")
//go:embed balance.json
var text []byte
func Chance() float64 { var t struct{ Hero struct{ Chance float64 } }; json.Unmarshal(text, &t); return t.Hero.Chance }`,
    },
    edits: [
      ['"errors"', '"example.invalid/game/data"'],
      [
        /return nil, errors.New\("play.*/,
        'return metrics{"won": dice.Float64() < data.Chance()-r.Params["mistakes"].(float64), "scenario": r.Scenario}, nil',
      ],
      [
        /return nil, errors.New\("duel.*/,
        'if r.A == "Zoë Knight" && r.B == "mage" { return metrics{"winner": "a"}, nil }; return metrics{"winner": "b"}, nil',
      ],
    ],
  },
  csharp: {
    // At the root, this project takes in every folder, the starter's too.
    files: {
      'Game.csproj': `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
<TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework></PropertyGroup></Project>`,
      'Game.cs': `public static class Game { public static double Chance =
(double)System.Text.Json.Nodes.JsonNode.Parse(System.IO.File.ReadAllText("data/balance.json"))["hero"]["chance"]; }`,
    },
    edits: [
      [
        /throw new NotImplementedException\("Play.*/,
        'return new { won = dice.NextDouble() < Game.Chance - (double)parameters["mistakes"], scenario };',
      ],
      [
        /throw new NotImplementedException\("Duel.*/,
        'return new { winner = a == "Zoë Knight" && b == "mage" ? "a" : "b" };',
      ],
      [/<!-- <ProjectReference.*/, '<ProjectReference Include="../../Game.csproj" />'],
    ],
  },
  godot3: {
    files: {
      'project.godot': 'config_version=4\n',
      'game.gd': `static func fight(mistakes):
\tvar file = File.new()
\tfile.open("res://data/balance.json", File.READ)
\treturn randf() < parse_json(file.get_as_text()).hero.chance - mistakes
`,
    },
    edits: [
      [/printerr\("play.*/, 'return {"won": load("res://game.gd").fight(params.mistakes), "scenario": scenario}'],
      [/printerr\("duel.*/, 'return {"winner": "a" if a == "Zoë Knight" and b == "mage" else "b"}'],
    ],
  },
  godot4: { files: { 'project.godot': 'config_version=5\n' } },
};
