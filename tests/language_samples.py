"""A file in each language of the table, as people write it."""

# For each language: a file, and its public members as "role owner.name=default".
FILES = {
    "java": (
        '''package org.shop;
import java.util.List;

@Entity(name = "cart")
public final class Cart<T> extends Base
        implements Priced {
    public static final int LIMIT = 5;
    private int secret;
    String help = """
        int ghost() { "
        """;
    public Cart(int size) { int local = 1; }
    @Deprecated
    public <R> Map<String, List<R>> total(int tax) { return sum(tax); }
    public enum Mode { FAST("f") { void run() {} }, @Old SLOW; int cost() { return 1; } }
    private static class Hidden { public void inside() {} }
    public record Line(String sku, int count) {}
    public @interface Bind { String section() default "main"; int order(); }
}
''',
        'type Cart, field Cart.LIMIT=5, field Cart.help=\n        int ghost() { "\n        , function Cart.total, '
        "type Cart.Mode, field Mode.FAST, field Mode.SLOW, function Mode.cost, type Cart.Line, field Line.sku, "
        "field Line.count, type Cart.Bind, field Bind.section=main, function Bind.order",
    ),
    "kotlin": (
        '''package org.shop

data class Line(val sku: String, private val cost: Int = 2)
class Cart @Inject constructor(
    size: Int = 5,
) : Base() {
    var open: Boolean = true
    internal fun hidden() {}
    companion object {
        fun empty() = run("""C:\\""") { val local = 1 }
    }
}
enum class Mode { FAST, SLOW }
fun <T> List<T>.total(tax: Int): Int = 1
''',
        "type Line, parameter Line.sku, field Line.sku, parameter Line.cost=2, type Cart, parameter Cart.size=5, "
        "field Cart.open=true, function Cart.empty, type Mode, field Mode.FAST, field Mode.SLOW, "
        "function List.total, parameter total.tax",
    ),
    "csharp": (
        """using System;
namespace Shop
{
    [Serializable]
    public class Cart : IPriced
    {
        private string root = Join(@"C:\\", "{");
        public Cart(int size = 5) { }
        public int Port { get; set; } = 80;
        public bool IsEmpty => true;
#if NET
        public async Task<int> Total<T>(this T tax)
            where T : class
        {
            int local = 1;
        }
#endif
    }
    public record Line(string Sku);
    public enum Mode { Fast = 1, Slow }
}
""",
        "type Cart, parameter Cart.size=5, field Cart.Port=80, field Cart.IsEmpty, function Cart.Total, "
        "parameter Total.tax, type Line, parameter Line.Sku, field Line.Sku, type Mode, field Mode.Fast=1, "
        "field Mode.Slow",
    ),
    "php": (
        """<?php
namespace Shop\\Model;
# function ghost() isn't one
$script = 1;
#[Entity]
final class Cart extends Base
{
    public const LIMIT = 5;
    protected ?int $port = 80;
    public function __construct(public readonly int $size = 3, $plain = null) {}
    private function hidden() { return <<<SQL
        it's }
        SQL; }
    public static function total(int ...$taxes): int {}
}
""",
        "type Cart, field Cart.LIMIT=5, field Cart.port=80, parameter Cart.size=3, field Cart.size=3, "
        "parameter Cart.plain, function Cart.total, parameter total.taxes",
    ),
    "ruby": (
        """module Shop
=begin
  def ghost; end
=end
  class Cart < Base
    LIMIT = 5
    mattr_reader :size, :owner, default: 1
    def clear
    end
    def initialize(items, tax: 2)
      run(<<~TEXT, "x")
def ghost
      TEXT
    end
    class << self
      def empty?
      end
    end

    private

    def hidden; end
  end
end
""",
        "type Shop, type Shop.Cart, field Cart.LIMIT=5, field Cart.size, field Cart.owner, function Cart.clear, "
        "parameter Cart.tax=2, function Cart.empty",
    ),
    "c": (
        """#define LIMIT 5
#define TWICE(x) \\
    int ghost(x);
typedef struct { int port; } config_t;
namespace shop {
class API Cart : public Base {
public:
    template <typename T>
    const std::vector<T> &items() const { return R"(})"; }
    int size = 3;
    explicit operator bool() const;
private:
    void hidden();
};
enum class Mode : int { fast, slow };
API Cart::Cart() {}
void Cart::clear() { int local; }
}
""",
        "constant LIMIT=5, constant TWICE, type config_t, field config_t.port, type Cart, function Cart.items, "
        "field Cart.size=3, type Mode, field Mode.fast, field Mode.slow, function Cart.clear",
    ),
    "swift": (
        """public struct Cart: Priced {
    public private(set) var size: Int = 5
    private let secret = #"a " {"#
    public init(of items: [Item], _ plain: Int) {}
    @available(*, deprecated)
    public class func total(tax: Double = 0.5) -> Int { let local = 1 }
}
enum Mode { case fast, slow }
extension Cart { func clear() {} }
""",
        "type Cart, field Cart.size=5, parameter Cart.of, function Cart.total, parameter total.tax=0.5, type Mode, "
        "field Mode.fast, field Mode.slow, function Cart.clear",
    ),
    "lua": (
        """local M = {}
--[[
function M.ghost() end
]]
M.limit = 5 -- it's five
local function hidden() end
function M.total(items)
  M.inner = #items
end
M.clear = function() end
function Cart:add() end
""",
        "constant limit=5, function total, function clear, function Cart.add",
    ),
    "shell": (
        """{ # ghost() {
shop_total() {
  case $1 in (a) echo "$(b "{")";; esac
  inner() { :; }
}
function shop-clear {
  :
}
_hidden() { :; }
}
""",
        "function shop_total, function shop-clear",
    ),
    "hcl": (
        """# variable "ghost" {}
variable "disk_label" {
  description = <<-EOT
    default = "no" {
  EOT
  default = "scratch"
}
resource "a" "b" { default = 1 }
output "disk-id" { value = 1 }
""",
        "key disk_label=scratch, key disk-id",
    ),
    "proto": (
        """syntax = "proto3";
package shop.v1;
// message Ghost {}
message Cart {
  repeated Line lines = 1;
  oneof payer { string card = 2; }
  enum Mode { FAST = 0; }
}
service Till { rpc Total(Cart) returns (Sum); }
""",
        "type Cart, field Cart.lines, field Cart.card, type Cart.Mode, field Mode.FAST, type Till, function Till.Total",
    ),
    "cmake": (
        'if(TOP)\n  option(SHOP_TESTS "Build (all) tests" OFF)\nendif()\n'
        'set(SHOP_DIR "a" CACHE PATH "")\nset(local 1)\n',
        "key SHOP_TESTS=OFF, key SHOP_DIR",
    ),
}
