// balance-gate starts this in a copy of the repository, and sends it one JSON request a line.
// The symbol keeps this file out of a game project that compiles every folder below it.
#if BALANCE_HARNESS
using System;
using System.IO;
using System.Text.Json;
using System.Text.Json.Nodes;

static class Harness
{
    // Plays one game with no window. All its chance must come from dice.
    static object Play(string scenario, JsonNode parameters, Random dice)
    {
        // Such as: return new { won = result.Won, turns = result.Turns };
        throw new NotImplementedException("Play() is not written yet");
    }

    // Only for an arena.
    static object Duel(string a, string b, JsonNode parameters, Random dice)
    {
        // Such as: return new { winner = "a" }; with "a", "b" or "draw".
        throw new NotImplementedException("Duel() is not written yet");
    }

    static void Main()
    {
        using var input = new StreamReader(Console.OpenStandardInput());
        while (input.ReadLine() is string line)
        {
            var request = JsonNode.Parse(line);
            var dice = new Random((int)request["seed"]);
            var metrics = (string)request["op"] == "duel"
                ? Duel((string)request["a"], (string)request["b"], request["params"], dice)
                : Play((string)request["scenario"], request["params"], dice);
            Console.WriteLine(JsonSerializer.Serialize(new { id = (int)request["id"], metrics }));
        }
    }
}
#endif
