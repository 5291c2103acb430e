import pytest
from fact_summary import summary

from docsdrift.code import go
from docsdrift.model.facts import Flag, Value
from docsdrift.model.parsers import COBRA as COBRA_RULES


def go_file(body, *imports):
    return (
        "package main\n\nimport (\n" + "".join(f'\t"{path}"\n' for path in imports) + ")\n" + body.replace("    ", "\t")
    )


COBRA = "github.com/spf13/cobra"
CASES = {
    "flag package": (
        go_file(
            """
const name = "wait"
func main() {
    flag.DurationVar(&d, name, 2*time.Minute, "How long")
    fs := flag.NewFlagSet("serve", 0)
    fs.Int("port", cfg.Port, "")
    flag.Bool(feature+"-on", false, "")
}""",
            "flag",
        ),
        ["/ --wait,-wait=120", "? --port,-port=?", "built-names /"],
    ),
    "loggers, lookups and comments define no flag": (
        go_file(
            """
func f() {
    // flag.Int("old", 1, "")
    log.Info("x", zap.String("key", "v"))
    cmd.Flags().GetString("out")
    stats.Count("hits", "help")
}""",
            "flag",
        ),
        [],
    ),
    "cobra tree through variables and constructors": (
        go_file(
            """
var rootCmd = &cobra.Command{Use: "kiln [flags]", Version: v}
func newFire() *cobra.Command {
    cmd := &cobra.Command{Use: "fire POT", Aliases: []string{"f"}}
    f := cmd.Flags()
    f.IntVarP(&n, "heat", "H", 900, "")
    f.MarkHidden("heat")
    return cmd
}
func init() {
    rootCmd.PersistentFlags().CountP("loud", "l", "")
    cmd := &cobra.Command{Use: "run", DisableFlagParsing: true}
    cmd.AddCommand(newFire())
    rootCmd.AddCommand(cmd)
}""",
            COBRA,
        ),
        ["/ --version,-v", "/run/fire --heat,-H=900 hidden", "/ --loud,-l"]
        + ["command /run/fire f", "command /run", "pass-through /run", "program kiln"],
    ),
    "cobra command whose parent is elsewhere": (
        go_file(
            """
func New(size int) *cobra.Command {
    cmd := &cobra.Command{Use: "list"}
    cmd.Flags().Int("size", size, "")
    remote.AddFlags(cmd.Flags())
    local.AddFlags(cmd.Flags())
    return cmd
}""",
            COBRA,
            "example.com/other/remote",
            "example.com/own/internal/local",
        ),
        ["? --size=?", "command /list", "from-dependency ?"],
    ),
    "urfave": (
        go_file(
            """
func main() {
    cmd := &cli.Command{Name: "kiln",
        Flags: []cli.Flag{&cli.IntFlag{Name: "heat, H", Value: 9, Sources: cli.EnvVars("KILN_HEAT")}},
        Commands: []*cli.Command{{Name: "fire", Flags: []cli.Flag{&cli.BoolFlag{Name: "dry", Hidden: true}}}},
    }
    cmd.Run(ctx, os.Args)
}""",
            "github.com/urfave/cli/v3",
        ),
        ["/ --heat,-heat,--H,-H=9", "/fire --dry,-dry hidden", "$KILN_HEAT=9", "command /fire", "program kiln"],
    ),
    "kingpin": (
        go_file(
            """
var (
    app = kingpin.New("kiln", "")
    fire = app.Command("fire", "").Alias("f")
    dry = fire.Flag("dry", "").Short('d').
        Default("true").Envar("KILN_DRY").Bool()
)""",
            "github.com/alecthomas/kingpin/v2",
        ),
        ["/fire --dry,-d=true negatable", "$KILN_DRY=true", "command /fire f", "program kiln"],
    ),
    "kong": (
        go_file(
            """
type Log struct {
    Level string `default:"info" env:"LEVEL" help:""`
}
var cli struct {
    HTTPPort int `kong:"short='p',default='80'"`
    Log Log `embed:"" prefix:"log-" envprefix:"LOG_"`
    Fire struct {
        Pot string `arg:""`
        Glaze bool `negatable:""`
    } `cmd:""`
    Skipped int `kong:"-"`
}
func main() { kong.Parse(&cli, kong.Name("kiln")) }""",
            "github.com/alecthomas/kong",
        ),
        ["/ --log-level=info", "/ --http-port,-p=80", "/fire --glaze negatable", "$LOG_LEVEL=info"]
        + ["command /fire", "program kiln"],
    ),
    "go-flags": (
        go_file('type O struct {\n    Heat int `short:"H" long:"heat" default:"9" env:"HEAT"`\n    Other int\n}'),
        ["? --heat,-H=9", "$HEAT=9"],
    ),
    "go-arg": (
        go_file('var args struct {\n    MaxHeat int `arg:"-m,env"`\n    Pot string `arg:"positional"`\n}'),
        ["? --maxheat,-m", "$MAXHEAT"],
    ),
    "viper": (
        go_file(
            """
func f() {
    viper.SetEnvPrefix("kiln")
    viper.AutomaticEnv()
    viper.BindEnv("log.level")
    viper.BindEnv("id", "POT_ID")
    viper.SetDefault("HEAT", 9)
    viper.GetString("unit")
}""",
            "github.com/spf13/viper",
        ),
        ["$KILN_LOG_LEVEL", "$POT_ID", "$KILN_HEAT=9", "$KILN_* automatic"],
    ),
    "env tags with a nested prefix": (
        go_file(
            """
type DB struct {
    Port int `env:"PORT,required" envDefault:"5432"`
}
type Config struct {
    DB DB `envPrefix:"DB_"`
}"""
        ),
        ["$DB_PORT=5432"],
    ),
    "envconfig": (
        go_file(
            """
type Config struct {
    MaxHeat int `split_words:"true" default:"9"`
}
func f() { envconfig.Process("kiln", &c) }""",
            "github.com/kelseyhightower/envconfig",
        ),
        ["$KILN_MAX_HEAT=9", "$KILN_* automatic"],
    ),
    "helpers and built names": (
        go_file(
            """
const prefix = "KILN"
func setting(key string) string {
    name := fmt.Sprintf("%s_%s", prefix, strings.ToUpper(key))
    return os.Getenv(name)
}
func f() {
    setting("heat")
    util.GetEnvOr("POT", "clay")
    mustGetEnv("KEY", "a key is needed")
    port := os.Getenv("PORT")
    if port == "" {
        port = "80"
    }
}"""
        ),
        ["$KILN_HEAT", "$POT=clay", "$KEY=?", "$PORT=80", "$KILN_*"],
    ),
    "setting a variable is no read": (
        go_file('func f() {\n    os.Setenv("A_B", "1")\n    unsetEnv("A_C")\n    envelope("A_D")\n}'),
        [],
    ),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_definitions(text, expected):
    facts = go.read(text)
    assert summary(facts) == expected
    assert not facts.unparsable
    if any(not line.startswith("$") or "*" in line for line in expected):
        assert any(mark in text.encode() for mark in go.OPTION_MARKS)


@pytest.mark.parametrize("text", [text for text, _ in CASES.values()], ids=CASES)
def test_a_file_cut_short_gives_no_line_beyond_its_end(text):
    for end in range(0, len(text), 7):
        facts = go.read(text[:end])
        assert all(fact.line <= text[:end].count("\n") + 1 for fact in (*facts.flags, *facts.variables))


def test_lines_help_and_bound_variable():
    text = 'package a\nconst heat = 9\nfunc f() {\n\tc.Flags().Int(\n"heat", getEnv("HEAT", heat),\n"How hot")\n}'
    default = Value("number", "9", 2)
    flag = Flag(("--heat",), 5, "cobra", default, help="How hot", variable="HEAT", end_line=6)
    assert go.read(text).flags == (flag._replace(is_local=True, rules=COBRA_RULES),)


def test_a_variable_that_is_assigned_again_is_no_constant():
    text = "package a\nconst (\n\tA = B * 2\n\tB int = 3\n)\nvar c = 1\nfunc f() {\n\tc = 2\n}"
    assert dict(go.read(text).constants) == {
        "A": Value("number", "6", 3),
        "B": Value("number", "3", 4),
        "c": Value("dynamic"),
    }


def test_unbalanced_brackets_keep_what_was_read():
    facts = go.read('func f() {\n\tos.Getenv("A_B")')
    assert (facts.unparsable, summary(facts)) == (True, ["$A_B"])
