#include "words.hpp"

#include "leafwrap/core/glob.hpp"
#include "leafwrap/plants/lod_name.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>
#include <vector>

namespace leafwrap::plants {
namespace {

struct Entry {
    Word word;
    /// Words that count alone or with a plural s, since they also occur inside others.
    std::string_view whole;
    /// Words that count anywhere: in compounds, and in scripts that have no spaces.
    std::string_view inner;
};

constexpr Entry vocabulary[] = {
    {Word::leaf,
     "leave leav leeve leef laub blad bladeren blader loof löv løv lehti lehdet hoja "
     "folha foglia foglie fronda fronde lisc liscie listy listi listí listva listya listja lomb "
     "levél levelek daun happa shuye yezi lá",
     "leaf leaves foliag foilag folliag follag foilig folag frond petal blossom greenery feuill "
     "follaje folhagem fogliam blatt blätter blaetter laubwerk gebladerte liść liści yaprak "
     "frunz лист хвоя хвои φύλλ φυλλ 葉 叶 잎 リーフ ورق أوراق برگ עלים पत्त ใบไม้"},
    {Word::crown, "crown krone copa chioma treetop nadel nadeln aiguille aguja крона",
     "canopy canopies baumkrone needle 樹冠 树冠"},
    {Word::spike, "nadel nadeln aiguille aguja", "needle grass"},
    {Word::herb,
     "fern ivy vine weed reed clover herb herbe gras erba hierba pasto cesped grama trawa trava "
     "kusa farn efeu lierre hiedra busch buisson arbusto cespuglio krzak kust hedge hecke wheat "
     "nettle sedge bracken heather seaweed kelp cattail lily lilypad monstera agave aloe yucca "
     "corn",
     "grass bush shrub fougere fougère helecho strauch трав куст папорот 草 灌木 풀"},
    {Word::bloom,
     "fleur flor flore fiore fiori blume blumen blüte blüten bloem kwiat bloom rose tulip daisy "
     "poppy lavender dandelion",
     "flower цветы цветок цветк 花 꽃"},
    {Word::tree,
     "tree plant planta plante pianta pflanze baum arbre arbol árbol arvore árvore albero boom "
     "drzewo derevo strom träd puu ağaç pohon oak pine fir palm birch maple willow aspen ash elm "
     "beech cedar poplar spruce cypress acacia bamboo sakura sapling",
     "vegetation conifer speedtree дерев растен 樹 树 木 植物 나무"},
    {Word::limb, "twig bough ast äste zweig zweige rama ramo rami tak galho",
     "branch ветк ветв 枝 가지"},
    {Word::wood,
     "wood wooden cap stem stump log root stalk stam holz bois madera madeira legno kora pien pień "
     "kmen "
     "kůra schors runko кора коры",
     "bark trunk stamm rinde borke tronc ecorce écorce corteza corteccia gövde ствол 幹 树干 樹皮 "
     "树皮 줄기"},
    {Word::setting,
     "pot vase planter rock stone boulder cliff ground soil dirt terrain floor wall house building "
     "topf stein maceta roca pierre snow cactus cacti mushroom coral fruit coconut trellis",
     "flowerpot plantpot горшок камень земля 岩 石 盆 鉢 地面"},
    {Word::foreign,
     "hair haar haare cheveux pelo cabello cabelo capelli fur beard moustache mustache brow lash "
     "lashe mane wing cape cloak cloth clothe clothing skirt dress armor armour helmet head face "
     "character fence railing roof thatch window glass door decal debris paper flag banner curtain "
     "cloud smoke fire flame fx vfx rope chain shadow sail thorn chair table sofa lamp chrome "
     "metal steel",
     "eyelash eyebrow haircard hairstyle ponytail feather confetti волос 髪 头发 頭髮 머리"},
    {Word::bone,
     "hips pelvis thigh calf shin neck shoulder clavicle forearm elbow knee ankle toe thumb", ""},
    {Word::collider, "collider collision colonly convcolonly occonly navmesh noimp", ""},
    {Word::billboard, "", "billboard bilboard impostor imposter"},
};

/// Words that hold a telling one and mean something else.
constexpr std::string_view false_friends[] = {"broadleaf", "needleleaf",  "leafless", "leaflet",
                                              "leafwrap",  "sleaves",     "cleaves",  "ambush",
                                              "bushing",   "grasshopper", "embark"};

template <class Visit>
void for_each_listed(std::string_view list, const Visit& visit) {
    while (!list.empty()) {
        const std::size_t size = std::min(list.find(' '), list.size());
        visit(list.substr(0, size));
        list.remove_prefix(std::min(size + 1, list.size()));
    }
}

struct Dictionary {
    std::unordered_map<std::string_view, Words> whole;
    /// By first byte.
    std::array<std::vector<std::pair<std::string_view, Word>>, 256> inner;

    Dictionary() {
        for (const Entry& entry : vocabulary) {
            for_each_listed(entry.whole,
                            [&](std::string_view text) { whole[text].add(entry.word); });
            for_each_listed(entry.inner, [&](std::string_view text) {
                inner.at(static_cast<unsigned char>(text[0])).emplace_back(text, entry.word);
            });
        }
    }
};

Words look_up(std::string_view token) {
    static const Dictionary dictionary;
    Words words;
    for (const std::string_view form :
         {token, token.substr(0, token.size() - (token.ends_with('s') ? 1 : 0))}) {
        if (const auto found = dictionary.whole.find(form); found != dictionary.whole.end()) {
            words.add(found->second);
        }
    }
    for (std::string_view rest = token; !rest.empty(); rest.remove_prefix(1)) {
        const auto* const misleading =
            std::find_if(std::begin(false_friends), std::end(false_friends),
                         [&](std::string_view text) { return rest.starts_with(text); });
        if (misleading != std::end(false_friends)) {
            rest.remove_prefix(misleading->size() - 1);
            continue;
        }
        for (const auto& [text, word] : dictionary.inner.at(static_cast<unsigned char>(rest[0]))) {
            if (rest.starts_with(text)) {
                words.add(word);
            }
        }
    }
    return words;
}

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
bool is_upper(char byte) { return byte >= 'A' && byte <= 'Z'; }
bool is_lower(char byte) { return byte >= 'a' && byte <= 'z'; }
bool is_letter(char byte) { return is_upper(byte) || is_lower(byte) || (byte & 0x80) != 0; }

/// Runs of letters or of digits, in lower case: "SMOakTree_02" is sm, oak, tree, 02.
std::vector<std::string> split_tokens(std::string_view name) {
    const std::string folded = fold_case(name);
    std::vector<std::string> tokens;
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (!is_letter(name[at]) && !is_digit(name[at])) {
            continue;
        }
        const char before = at > 0 ? name[at - 1] : ' ';
        const bool hump = is_upper(name[at]) &&
                          (is_lower(before) || (at + 1 < name.size() && is_lower(name[at + 1])));
        if (hump || !(is_digit(name[at]) ? is_digit(before) : is_letter(before))) {
            tokens.emplace_back();
        }
        tokens.back() += folded[at];
    }
    return tokens;
}

/// Unreal's prefixes, and Torque's "Col-1", "LOS-1" and "bounds". Godot's "-col" is drawn.
bool has_collider_mark(std::string_view name, std::vector<std::string> tokens) {
    // Assimp may give a COLLADA node its id for a name.
    if (!tokens.empty() && tokens.front() == "node") {
        tokens.erase(tokens.begin());
    }
    if (tokens.empty()) {
        return false;
    }
    const std::string& first = tokens.front();
    const bool numbered =
        tokens.size() == 2 && name.ends_with("-" + tokens.back()) && is_digit(name.back());
    const auto is_prefix = [](const std::string& token) {
        return token == "ucx" || token == "ubx" || token == "usp" || token == "ucp";
    };
    // Maya puts a namespace before the prefix.
    const std::string local = fold_case(name.substr(name.find_last_of(":|") + 1, 4));
    return (local.ends_with('_') && is_prefix(local.substr(0, 3))) ||
           (numbered && (first == "col" || first == "los")) ||
           (tokens.size() == 1 && first == "bounds");
}

} // namespace

Words read_words(std::string_view name) {
    const std::vector<std::string> tokens = split_tokens(name);
    Words words;
    bool aside = false;
    for (const std::string& token : tokens) {
        // "Oak_NoLeaves" and "Oak_with_collider" are oaks.
        if (!aside && !is_digit(token[0])) {
            words.add(look_up(token));
        }
        aside = token == "no" || token == "with" || token == "without";
    }
    if (has_collider_mark(name, tokens)) {
        words.add(Word::collider);
    }
    return words;
}

std::string owner_name(std::string_view name) {
    const std::optional<LodName> lod = parse_lod_name(name);
    std::string owner;
    bool after_lod = false;
    for (const std::string& token : split_tokens(name)) {
        const bool is_lod = lod && token.ends_with("lod");
        const bool level = std::exchange(after_lod, is_lod) || is_lod;
        if (!level &&
            !look_up(token).has(Word::leaf, Word::crown, Word::bloom, Word::limb, Word::wood)) {
            owner += token + ' ';
        }
    }
    return owner;
}

} // namespace leafwrap::plants
