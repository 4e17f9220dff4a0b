"""The C that stands between hotloop and a user's function."""

from hotloop_tools.user_code.signature import Argument, Signature

MISFIT = "the signature does not fit"
# A tracer stops here, before each call of a variant.
MARK = 'void hotloop_mark(void) { __asm__ volatile(""); }\n'
EXPORTS = "{ global: hotloop_*; ?potrf_; ?potrs_; ?getrf_; ?getrs_; ?trsv_; ?trsm_; local: *; };\n"

_USED = "__attribute__((used))"  # or -fwhole-program would drop it
_CXX_CHECK = """\
#include <tuple>
#include <type_traits>
template <class R, class... A> std::tuple<R*, A...> hotloop_types(R (*)(A...));
template <class T> struct hotloop_element : std::remove_all_extents<T> {};
template <class T> struct hotloop_element<T*> : hotloop_element<T> {};
template <class T> struct hotloop_element<T&> : hotloop_element<T> {};
template <class T, class Said> struct hotloop_alike : std::integral_constant<bool,
    sizeof(T) == sizeof(Said) && std::is_integral<T>::value == std::is_integral<Said>::value> {};
template <class T, class Said, class E = typename hotloop_element<T>::type>
constexpr bool hotloop_fits(bool by_address) {
  return by_address == (std::is_pointer<T>::value || std::is_reference<T>::value) &&
         std::conditional<std::is_arithmetic<E>::value, hotloop_alike<E, Said>,
                          std::is_pointer<T>>::type::value;
}
"""


def _c_type(argument: Argument) -> str:
    if argument.is_real:
        return "float" if argument.type == "f4" else "double"
    return f"__{'U' * (argument.type[0] != 'i')}INT{8 * argument.element_bytes}_TYPE__"


def pointer_to(entry: str, function: str, language: str) -> str:
    """Follows the user's source in one compilation, so the function may be static or mangled."""
    pointer = f"void (*const {entry}_target)(void)"
    if language == "c++":
        cast = f"reinterpret_cast<void (*)()>(&{function})"
        return f'extern "C" {pointer};\n{_USED} {pointer} = {cast};\n'
    # Without this declaration, an inline function would have no code of its own.
    declared = f"extern __typeof__({function}) {function};"
    return f"{declared}\nextern {pointer};\n{_USED} {pointer} = (void (*)(void)){function};\n"


def cxx_check(signature: Signature, function: str) -> str:
    """Fails to compile unless the C++ function has the signature's types."""

    def demand(condition: str, what: str) -> str:
        return f'static_assert({condition}, "{MISFIT} {function}: {what}");\n'

    count = len(signature.parameters)
    text = f"{_CXX_CHECK}using hotloop_actual = decltype(hotloop_types(&{function}));\n"
    text += demand(f"std::tuple_size<hotloop_actual>::value == {count + 1}", "count its parameters")
    results = [(0, signature.result)] if signature.result else []
    for number, one in [*enumerate(signature.parameters, start=1), *results]:
        actual = f"std::tuple_element<{number}, hotloop_actual>::type"
        by_address = str(one.by_address or number == 0).lower()
        text += demand(f"hotloop_fits<{actual}, {_c_type(one)}>({by_address})", f"see {one.name}")
    return text


def caller(entry: str, signature: Signature, taken: Signature, symbol: str | None) -> str:
    """Defines `entry`, which takes the address of each of the signature's arguments.

    `taken` has those that the function takes. Without its `symbol`, the function is the one that
    pointer_to() names.
    """
    slots = {one.name: f"at[{number}]" for number, one in enumerate(signature.arguments)}
    types = ["void*" if one.by_address else _c_type(one) for one in taken.parameters]
    values = [
        slots[one.name] if one.by_address else f"*({_c_type(one)}*){slots[one.name]}"
        for one in taken.parameters
    ]
    result, pointer = taken.result, f"void (*const {entry}_target)(void)"
    declaration = f"extern {pointer};"
    if symbol:
        declaration = f'void {entry}_symbol(void) __asm__("{symbol}");\n'
        declaration += f"static void (*const volatile {entry}_target)(void) = {entry}_symbol;"
    cast = f"({_c_type(result) if result else 'void'} (*)({', '.join(types) or 'void'}))"
    kept = f"*({_c_type(result)}*){slots[result.name]} = " if result else ""
    call = f"{kept}({cast}{entry}_target)({', '.join(values)});"
    return f"{declaration}\nvoid {entry}(void* const* at) {{ {call} }}\n"
