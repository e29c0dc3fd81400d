// A small sans-serif of lines and arcs, so that a sheet needs no font file and is the same on
// every machine.

#include "sheet_font.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <sstream>

namespace leafwrap::sheet {
namespace {

constexpr float letter_gap = 3.3F;
constexpr float space_width = 5;
/// Of an arc, in degrees.
constexpr float longest_step = 15;

/// Each line has a character and its strokes, with ";" between them. A stroke runs through points
/// "x,y" and elliptic arcs "centre x,centre y,radius x,radius y,from,to", in degrees.
constexpr std::string_view outlines = R"font(
a 3.9,7.2,3.6,2.8,150,0 7.5,0 ; 7.5,5.8 3.5,2.8,3.5,2.8,95,275 3.8,3.4,3.7,3.4,275,360
b 0,14.5 0,0 ; 4.2,5,4.2,5,0,360
c 4.5,5,4.5,5,42,318
d 8.4,14.5 8.4,0 ; 4.2,5,4.2,5,0,360
e 0,5.2 4.3,5,4.3,5,2,322
f 4.8,11.7,2.8,2.8,80,180 2,0 ; 0,10 5,10
g 4.2,5.2,4.2,4.8,0,360 ; 8.4,10 4.3,-0.4,4.1,3.8,0,-145
h 0,14.5 0,0 ; 3.9,6,3.9,4,180,0 7.8,0
i 0.2,10 0.2,0 ; 0.2,13.9 0.2,14.1
j 1,10 -1.4,-1.7,2.4,2.5,0,-85 ; 1,13.9 1,14.1
k 0,14.5 0,0 ; 6.4,10 0,3.8 ; 2.5,6.2 6.8,0
l 0,14.5 1.9,2,1.9,2,180,270
m 0,10 0,0 ; 3.2,6.6,3.2,3.4,180,0 6.4,0 ; 9.6,6.6,3.2,3.4,180,0 12.8,0
n 0,10 0,0 ; 3.9,6,3.9,4,180,0 7.8,0
o 4.4,5,4.4,5,0,360
p 0,10 0,-4.2 ; 4.2,5,4.2,5,0,360
q 8.4,10 8.4,-4.2 ; 4.2,5,4.2,5,0,360
r 0,10 0,0 ; 4,5.8,4,4.2,180,85
s 3.5,7.6,3.3,2.4,28,245 3.5,2.5,3.5,2.5,65,-155
t 1.8,13 4.2,2.5,2.4,2.5,180,285 ; -0.2,10 4.9,10
u 0,10 3.9,4,3.9,4,180,360 ; 7.8,10 7.8,0
v -0.3,10 3.7,0 7.7,10
w -0.2,10 2.8,0 6.2,10 9.6,0 12.6,10
x 0,10 7.4,0 ; 7.4,10 0,0
y -0.3,10 3.8,0 ; 7.7,10 0.6,-1.6,2.5,2.6,-25,-95
z 0.2,10 7,10 0,0 7.2,0
A 0,0 5.5,14 11,0 ; 1.8,4.2 9.2,4.2
B 0,7.4 4.8,10.7,3.6,3.3,-90,90 0,14 0,0 5.1,3.7,3.9,3.7,-90,90 0,7.4
C 6.3,7,6.3,7,42,318
D 0,0 0,14 4,7,6.4,7,90,-90 0,0
E 8,14 0,14 0,0 8,0 ; 0,7.2 7.2,7.2
F 7.8,14 0,14 0,0 ; 0,7 7,7
G 6.3,7,6.3,7,42,325 11.5,6.4 6.8,6.4
H 0,0 0,14 ; 10,0 10,14 ; 0,7.2 10,7.2
I 0.3,0 0.3,14
J 6.6,14 3.3,3.6,3.3,3.6,0,-170
K 0,0 0,14 ; 8.8,14 0,5 ; 3,8 9.2,0
L 0,14 0,0 7.4,0
M 0,0 0,14 6.2,1.5 12.4,14 12.4,0
N 0,0 0,14 10,0 10,14
O 6.1,7,6.1,7,0,360
P 0,0 0,14 4.6,9.9,4.1,4.1,90,-90 0,5.8
Q 6.1,7,6.1,7,0,360 ; 7.2,3.8 11.8,-1
R 0,0 0,14 4.7,10.1,4,3.9,90,-90 0,6.2 ; 4.8,6.2 9,0
S 4.6,10.6,4.3,3.4,25,245 4.5,3.5,4.5,3.5,65,-158
T 0,14 10,14 ; 5,14 5,0
U 0,14 5,5,5,5,180,360 10,14
V 0,14 5.4,0 10.8,14
W 0,14 3.8,0 8,14 12.2,0 16,14
X 0,0 10,14 ; 0,14 10,0
Y 0,14 5.2,6 10.4,14 ; 5.2,6 5.2,0
Z 0.2,14 9.4,14 0,0 9.6,0
0 4.2,8.8,4.2,5.2,0,180 4.2,5.2,4.2,5.2,180,360 8.4,8.8
1 0.4,11.4 4.2,14 4.2,0 ; 0.4,0 7.8,0
2 4.1,10.3,3.8,3.7,165,-38 0,0 8.3,0
3 4,10.7,3.7,3.3,155,-95 ; 3.2,7.4 4.1,3.7,4.2,3.7,90,-158
4 6.8,0 6.8,14 0,3.8 9,3.8
5 7.5,14 1.3,14 3.9,4.5,4.3,4.5,135,-150
6 7.6,14 6.6,6,6.6,8,95,180 4.2,4.4,4.2,4.4,180,540
7 0,14 8.2,14 2.4,0
8 4.2,10.7,3.6,3.3,0,360 ; 4.2,3.7,4.2,3.7,0,360
9 0.8,0 1.8,8,6.6,8,-85,0 4.2,9.6,4.2,4.4,0,360
! 0.5,14 0.5,4.6 ; 0.5,0 0.5,0.3
" 0,14.5 0,10.5 ; 3,14.5 3,10.5
# 1.8,0 4,14 ; 6.4,0 8.6,14 ; 0,4.4 9.6,4.4 ; 0.8,9.6 10.4,9.6
$ 4.2,10,3.9,3,25,245 4.1,4,4.1,3,65,-158 ; 4.2,15.5 4.2,-1.5
% 2.4,11,2.4,3,0,360 ; 10.6,3,2.4,3,0,360 ; 2,0 11,14
& 10.4,0 4.6,11.2,2.8,2.8,220,-50 4,3.6,4,3.6,125,310 9.8,6.6
' 0,14.5 0,10.5
( 7,6,7,12.5,132,228
) -4.4,6,7,12.5,48,-48
* 3,14.5 3,7.9 ; 0,12.9 6,9.5 ; 0,9.5 6,12.9
+ 0,6 8,6 ; 4,2 4,10
, 1,0.6 0,-2.6
- 0,5.4 4.6,5.4
. 0.3,0 0.3,0.3
/ 0,-1.6 5.2,14.6
: 0.3,0 0.3,0.3 ; 0.3,9 0.3,9.3
; 1,0.6 0,-2.6 ; 1,9 1,9.3
< 7.6,10.2 0,6 7.6,1.8
= 0,8.2 8,8.2 ; 0,3.8 8,3.8
> 0,10.2 7.6,6 0,1.8
? 3.5,10.7,3.5,3.3,165,-50 3.5,6 3.5,4.6 ; 3.5,0 3.5,0.3
@ 7,5.6,3,3.5,0,360 ; 10,9 12.2,4.8,2.2,2.7,180,360 7.2,5.6,7.2,7.8,0,295
[ 3,15 0,15 0,-3 3,-3
\ 0,14.6 5.2,-1.6
] 0,15 3,15 3,-3 0,-3
^ 0,9 3.4,14 6.8,9
_ -0.6,-1.8 7,-1.8
` 0,14.8 2,12.4
{ 4.4,15 2.2,14.2 2.2,7.6 0,6 2.2,4.4 2.2,-2.2 4.4,-3
| 0.5,15 0.5,-4
} 0,15 2.2,14.2 2.2,7.6 4.4,6 2.2,4.4 2.2,-2.2 0,-3
~ 2.2,5.4,2.2,2,170,30 6.2,7.2,2.2,2,210,350
° 2.4,11.6,2.4,2.4,0,360
× 0,2.5 7,9.5 ; 0,9.5 7,2.5
· 0.5,5.8 0.5,6.1
… 0.3,0 0.3,0.3 ; 4.3,0 4.3,0.3 ; 8.3,0 8.3,0.3
→ 0,6 11,6 ; 7,10 11,6 7,2
ı 0.2,10 0.2,0
ß 0,0 3.5,11.2,3.5,3.3,180,-80 4,4,4.2,4,85,-105
□ 0,0 8,0 8,12 0,12 0,0
)font";

/// Each line has letters with one accent, the same without, and the accent over the origin.
constexpr std::string_view accents = R"font(
à,è,ì,ò,ù,À,È,Ì,Ò,Ù a,e,ı,o,u,A,E,I,O,U -1.2,5.2 1,3
á,é,í,ó,ú,ý,Á,É,Í,Ó,Ú a,e,ı,o,u,y,A,E,I,O,U -1,3 1.2,5.2
â,ê,î,ô,û,Â,Ê,Î,Ô,Û a,e,ı,o,u,A,E,I,O,U -2.4,3 0,5.2 2.4,3
č,ě,ř,š,ž,Č,Ř,Š,Ž c,e,r,s,z,C,R,S,Z -2.4,5.2 0,3 2.4,5.2
ã,ñ,õ,Ã,Ñ,Õ a,n,o,A,N,O -2.8,3.2 -1.2,4.4 1.2,3.2 2.8,4.4
ä,ë,ï,ö,ü,Ä,Ë,Ï,Ö,Ü a,e,ı,o,u,A,E,I,O,U -2,3.6 -2,3.8 ; 2,3.6 2,3.8
å,Å a,A 0,4,1.6,1.6,0,360
ø o -4.4,-10.6 4.4,0.6
ç c 0.4,-10 1.2,-12.4 -0.8,-13.6
)font";

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream{std::string(text)};
    for (std::string part; std::getline(stream, part, separator);) {
        if (!part.empty()) {
            parts.push_back(part);
        }
    }
    return parts;
}

std::vector<Vec2> points_of(const std::string& item) {
    std::vector<float> numbers;
    std::istringstream stream(item);
    stream.imbue(std::locale::classic());
    for (float number = 0; stream >> number; stream.ignore()) {
        numbers.push_back(number);
    }
    const Vec2 centre(numbers[0], numbers[1]);
    if (numbers.size() == 2) {
        return {centre};
    }
    const int steps = static_cast<int>(std::abs(numbers[5] - numbers[4]) / longest_step) + 1;
    std::vector<Vec2> points;
    for (int step = 0; step <= steps; ++step) {
        const float angle = radians(numbers[4] + (numbers[5] - numbers[4]) * step / steps);
        points.emplace_back(centre +
                            Vec2(numbers[2] * std::cos(angle), numbers[3] * std::sin(angle)));
    }
    return points;
}

/// Adds the strokes, moved by `origin`, and gives the bounds of their points.
Eigen::AlignedBox2f add_strokes(Glyph& glyph, std::span<const std::string> items,
                                const Vec2& origin) {
    Eigen::AlignedBox2f bounds;
    std::vector<Vec2> stroke;
    for (const std::string& item : items) {
        if (item == ";") {
            stroke.clear();
            continue;
        }
        for (const Vec2& point : points_of(item)) {
            bounds.extend(origin + point);
            if (!stroke.empty()) {
                glyph.segments.push_back({origin + stroke.back(), origin + point});
            }
            stroke.push_back(point);
        }
    }
    return bounds;
}

using Font = std::map<std::string, Glyph, std::less<>>;

Font read_font() {
    Font font{{" ", {.advance = space_width}}};
    std::map<std::string, Vec2> tops;
    for (const std::string& line : split(outlines, '\n')) {
        const std::vector<std::string> items = split(line, ' ');
        Glyph& glyph = font[items[0]];
        const Eigen::AlignedBox2f bounds = add_strokes(glyph, std::span(items).subspan(1), {0, 0});
        glyph.advance = bounds.max().x() + letter_gap;
        tops[items[0]] = {bounds.center().x(), bounds.max().y()};
    }
    for (const std::string& line : split(accents, '\n')) {
        const std::vector<std::string> items = split(line, ' ');
        const std::vector<std::string> marked = split(items[0], ',');
        const std::vector<std::string> plain = split(items[1], ',');
        for (std::size_t letter = 0; letter < marked.size(); ++letter) {
            Glyph& glyph = font[marked[letter]] = font.at(plain[letter]);
            add_strokes(glyph, std::span(items).subspan(2), tops.at(plain[letter]));
        }
    }
    return font;
}

} // namespace

const Glyph& glyph_of(std::string_view character) {
    static const Font font = read_font();
    const auto found = font.find(character);
    return found == font.end() ? font.at("□") : found->second;
}

} // namespace leafwrap::sheet
