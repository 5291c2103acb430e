import pytest
from reader_checks import assert_reads

from docsdrift.code import ruby
from docsdrift.model.facts import Value

THOR = """
class Remote < Thor
  desc "add NAME", "Add one"
  option :fetch, type: :boolean
  def add(name); end
end
class CLI < Thor
  class_option :log_level, :default => :warn, aliases: %w[-l]
  map "ls" => :list_all, %w[-v --version] => :version
  desc "list-all", "List"
  method_option "depth", type: :numeric,
    default: 2
  def list_all
    options = {}
  end
  desc "version", "Show it"
  def version; end
  desc "remote", "Remotes"
  subcommand "remote", Remote
end"""
CASES = {
    "OptionParser": (
        """o.on("-o", "--out FILE", "Where") { |v| x }\no.on_tail '--[no-]colour',\n  "Paint" do\nend""",
        ["? --out,-o abbreviates", "? --colour,--no-colour abbreviates"],
    ),
    "exact names": ('o.require_exact = true\no.on("--size=N")', ["? --size"]),
    "built names": ('o.on("--#{name}")', ["built-names ?"]),
    "names from a table": ("TABLE.each { |key, row| command.option key, *row }", ["built-names ?"]),
    "a predicate is no command": (
        'class A::CLI < A::Thor\n  desc "up", "Up"\n  def ready?; end\n  option :fast\n  def up; end\nend',
        ["/up --fast negatable", "command /up"],
    ),
    "an event is no option": ('socket.on("close") { }\n# o.on("--old")\n=begin\no.on("--older")\n=end', []),
    "Slop": ("Slop.parse { |o| o.integer '-p', '--port', default: 80 }", ["? --port,-p=80"]),
    "Clamp": (
        'option ["-n", "--times"], "N", "How", default: 1, environment_variable: "A_N"',
        ["? --times,-n=1", "$A_N=1"],
    ),
    "Thor": (
        THOR,
        ["/remote/add --fetch,--skip-fetch negatable", "/ --log-level,--log_level,-l=warn negatable"]
        + ["/list-all --depth=2 negatable", "/ --version,-v"]
        + ["command /remote/add", "command /list-all list_all ls", "command /version", "command /remote"],
    ),
    "Thor class mounted elsewhere": (
        'class Db < Thor\n  desc "init", "Start"\n  option :name\n  def init; end\nend',
        ["? --name negatable", "command /init"],
    ),
    "option outside Thor": ("class User\n  option :name\nend", []),
    "reads": (
        "KEY = 'A_A'.freeze\nENV[KEY]\nENV.fetch('A_B', 5)\nENV.fetch('A_C') { 'x' }\nf(ENV['A_D'] || 2, 3)\n"
        'ENV.key? \'A_E\'\nputs "#{ENV["A_F"]}"\nENV[\'A_G\'] || home\nENV["A_#{key}"]',
        ["$A_A", "$A_B=5", "$A_C=x", "$A_D=2", "$A_E", "$A_F", "$A_G=?", "$A_*"],
    ),
    "writes and prose": (
        "ENV['A_A'] = '1'\nENV.delete('A_B')\nputs <<~E\n  it's ENV['A_C']\nE\nx = \"ENV['A_D']\"",
        [],
    ),
    "a here-document interpolates": ("puts <<~E\n  it's #{ENV['A_A']}\nE\nENV['A_B'] == '1'", ["$A_A", "$A_B"]),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_definitions(text, expected):
    assert_reads(ruby, text, expected)


def test_constants():
    assert dict(ruby.read("module A\n  WAIT = 2 * 60 # seconds\n  LIST = [\n1]\nend").constants) == {
        "WAIT": Value("number", "120", 2),
        "LIST": Value("dynamic"),
    }
