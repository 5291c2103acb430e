// Reads [[source, command lines], ...] as JSON, and prints whether each program accepts each of its lines.
const fs = require("fs");

class Exit {
  constructor(status) {
    this.status = status;
  }
}

function accepts(source, words) {
  process.argv = ["node", "loom", ...words];
  try {
    new Function("require", source)(require);
  } catch (end) {
    if (end instanceof Exit) return !end.status;
    throw end;
  }
  return true;
}

const trials = JSON.parse(fs.readFileSync(0, "utf8"));
const print = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write = () => true;
process.exit = (status) => {
  throw new Exit(status);
};
print(JSON.stringify(trials.map(([source, lines]) => lines.map((words) => accepts(source, words)))));
