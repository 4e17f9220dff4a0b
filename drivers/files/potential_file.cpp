#include "drivers/files/potential_file.hpp"

#include "drivers/files/token_reader.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

constexpr Index kMostTableEntries = Index{1} << 22;
// A funcfl file's charges are in atomic units.
constexpr double kHartreeTimesBohr = 27.21138505 * 0.52917721092;

std::string symbol_of(Index atomic_number) {
  const std::vector<std::string> symbols = split(
      "H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se "
      "Br Kr Rb Sr Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb "
      "Dy Ho Er Tm Yb Lu Hf Ta W Re Os Ir Pt Au Hg Tl Pb Bi Po At Rn Fr Ra Ac Th Pa U Np Pu",
      ' ');
  const bool is_known = atomic_number >= 1 && atomic_number <= std::ssize(symbols);
  return is_known ? symbols[atomic_number - 1] : "unknown";
}

class PotentialReader {
 public:
  explicit PotentialReader(Input input) : reader_(decoded(std::move(input))) {}

  PotentialFile read(PotentialFormat format) {
    if (reader_.peek(1).empty()) throw Refusal("{} is empty", reader_.name());
    const bool is_setfl = format == PotentialFormat::setfl;
    require_format(is_setfl);
    EamTables& tables = file_.tables;
    if (is_setfl) {
      read_element_list();
      read_sizes();
      read_element();
    } else {
      read_element();
      read_sizes();
      file_.element.name = symbol_of(file_.element.atomic_number);
    }
    read_table(tables.embedding, densities_, "the embedding energy");
    if (is_setfl) read_table(tables.density, distances_, "the density");
    read_table(tables.pair, distances_, is_setfl ? "the pair energy" : "the charge");
    if (!is_setfl) read_table(tables.density, distances_, "the density");
    require_end((is_setfl ? tables.pair : tables.density).back());

    for (Index k = 1; k < distances_; ++k) {
      const double entry = tables.pair[k];
      const double r = static_cast<double>(k) * tables.distance_spacing;
      tables.pair[k] = is_setfl ? entry / r : entry * entry / r * kHartreeTimesBohr;
    }
    tables.pair[0] = 2 * tables.pair[1] - tables.pair[2];
    return std::move(file_);
  }

 private:
  // Skips the comments. The fourth line tells the formats apart: only in setfl has it names.
  void require_format(bool is_setfl) {
    std::string_view head = reader_.peek(kLongestLine >> 8);
    for (int line = 1; line < 4; ++line) take_line(head);
    const std::string_view fourth = trimmed(take_line(head));
    const std::size_t digits = std::min(fourth.find_first_not_of("0123456789"), fourth.size());
    const std::string_view rest = trimmed(fourth.substr(digits));
    const bool has_names = digits > 0 && !rest.empty() && is_space(fourth[digits]) &&
                           std::isalpha(static_cast<unsigned char>(rest[0])) != 0;
    if (has_names && !is_setfl) {
      throw Refusal("{}: this lists elements, as setfl does; give -t setfl", reader_.place(4));
    }
    if (is_setfl && rest.find('.') != std::string_view::npos && !has_names) {
      throw Refusal("{}: this is a table, where setfl lists its elements; is the file funcfl?",
                    reader_.place(4));
    }
    for (int line = 0; line < (is_setfl ? 3 : 1); ++line) reader_.skip_line();
  }

  void start_line(std::string_view what) {
    if (reader_.at_end()) reader_.refuse("the file is cut off: it ends before {}", what);
  }

  double to_real(std::string_view word, std::string_view what) const {
    double value = 0;
    const Reading reading = read_number(word, '.', value);
    if (reading == Reading::finite || reading == Reading::too_small) return value;
    reader_.refuse("expected {}, a finite number, but found '{}'", what, excerpt(word));
  }

  double positive(std::string_view what) {
    constexpr double kRange = 1e12;
    const double value = to_real(reader_.word(what), what);
    if (value >= 1 / kRange && value <= kRange) return value;
    reader_.refuse("{} is {:g}, but must be from {:g} to {:g}", what, value, 1 / kRange, kRange);
  }

  Index entries(std::string_view what) {
    const Index count = reader_.integer(what);
    if (count >= 3 && count <= kMostTableEntries) return count;
    reader_.refuse("{} is {}, but must be from 3 to {}", what, count, kMostTableEntries);
  }

  void read_element_list() {
    start_line("the list of elements");
    const Index count = reader_.integer("the number of elements");
    if (count != 1) reader_.refuse("the file has {} elements, and CoMD takes only one", count);
    file_.element.name = excerpt(reader_.word("the element's name"));
    reader_.skip_line();
  }

  void read_element() {
    start_line("the element's line");
    Element& element = file_.element;
    element.atomic_number = reader_.integer("the atomic number");
    element.amu = positive("the mass");
    element.lattice_constant =
        to_real(reader_.word("the lattice constant"), "the lattice constant");
    const std::string lattice(reader_.word("the lattice's name"));
    if (lowercase(lattice) != "fcc") {
      reader_.refuse("the lattice is '{}', and CoMD builds only fcc", excerpt(lattice));
    }
    reader_.skip_line();
  }

  void read_sizes() {
    start_line("the tables' sizes");
    densities_ = entries("the number of densities");
    file_.tables.density_spacing = positive("the densities' spacing");
    distances_ = entries("the number of distances");
    file_.tables.distance_spacing = positive("the distances' spacing");
    file_.tables.cutoff = positive("the cutoff");
    reader_.skip_line();
  }

  void read_table(std::vector<double>& table, Index count, std::string_view what) {
    while (std::ssize(table) < count) {
      if (reader_.at_end()) {
        reader_.refuse("the file is cut off: it ends after {} of the {} entries of {}",
                       table.size(), count, what);
      }
      const std::string_view word = reader_.word("an entry");
      last_lengths_ = {last_lengths_[1], last_lengths_[2], word.size() - (word[0] == '-' ? 1 : 0)};
      table.push_back(to_real(word, "an entry"));
    }
  }

  // What is left of a number is often a number too, and a far larger one. Without the line's end,
  // only a fixed width shows that the last is whole. Failing that, a zero is taken on trust.
  void require_end(double last_entry) {
    const auto [earlier, before, last] = last_lengths_;
    if (reader_.peek(1).empty() && (earlier == before ? last < before : last_entry != 0)) {
      reader_.refuse("the file seems cut off inside its last number; if it is whole, end the line");
    }
    if (!reader_.at_end()) reader_.refuse("there are more entries than the header declares");
  }

  TokenReader reader_;
  PotentialFile file_{};
  Index densities_ = 0;
  Index distances_ = 0;
  std::array<std::size_t, 3> last_lengths_{};
};

}  // namespace

PotentialFile read_potential(Input input, PotentialFormat format) {
  return PotentialReader(std::move(input)).read(format);
}

}  // namespace hotloop
