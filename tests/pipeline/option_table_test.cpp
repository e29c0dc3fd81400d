#include "leafwrap/pipeline/option_table.hpp"

#include "pipeline/baking.hpp"

namespace leafwrap::test {
namespace {

TEST(OptionTable, EachOptionHasANameOfItsOwnARangeAndHelp) {
    std::set<std::string> names;
    for (const OptionSpec& spec : option_table()) {
        EXPECT_TRUE(names.insert(spec.name).second) << spec.name;
        EXPECT_NE(spec.range, "") << spec.name;
        EXPECT_NE(spec.help, "") << spec.name;
    }
}

TEST(OptionTable, EachDefaultAndChoiceReadsBackAsItWasSet) {
    for (const OptionSpec& spec : option_table()) {
        std::vector<std::string> values = spec.choices;
        if (spec.kind != OptionSpec::Kind::list) {
            values.push_back(spec.get({}));
        }
        for (const std::string& value : values) {
            Options options;
            spec.set(options, value);
            EXPECT_EQ(spec.get(options), value) << spec.name;
        }
    }
}

TEST(OptionTable, ABadValueIsToldTheRange) {
    for (const char* value : {"1.5", "-0.1", "nan", "", "0.5x", "0,5"}) {
        const Flags flags = {{"strength", value}};
        EXPECT_THAT([&] { options_from(flags); }, is_refused_for("0 to 1")) << value;
    }
    for (const Flags& flags : std::vector<Flags>{{{"segments", "100000"}},
                                                 {{"rings", "2.5"}},
                                                 {{"preset", "oak"}},
                                                 {{"sun", "0,0,0"}},
                                                 {{"center", "1,2"}}}) {
        EXPECT_THROW(options_from(flags), Error) << flags[0].first;
    }
}

TEST(OptionTable, SettingsThatClashAreRefused) {
    for (const Flags& flags :
         std::vector<Flags>{{{"sun", "0,1,0"}},
                            {{"axes", "1,0,1"}},
                            {{"taubin-mu", "-0.1"}},
                            {{"pack-into", "rg"}, {"pack-range", "signed"}},
                            {{"pack", "smooth"}, {"pack-into", "rg"}, {"occlusion", "rgb"}}}) {
        const Options options = options_from(flags);
        EXPECT_THROW(validate(options), Error) << flags[0].first;
    }
}

TEST(OptionTable, TheDigestCoversOnlyWhatShapesAnOperationsResult) {
    const auto digest = [](const Flags& flags, Operation operation = Operation::wrap) {
        return settings_digest(options_from(flags), operation);
    };
    EXPECT_EQ(digest({{"strength", "1.0"}, {"verify", "true"}}), digest({}));
    EXPECT_NE(digest({{"strength", "0.9"}}), digest({}));
    EXPECT_EQ(digest({{"strength", "0.9"}}, Operation::outline), digest({}, Operation::outline));
    EXPECT_EQ(digest({{"proxy", "a/hull.glb"}}), digest({{"proxy", "b/hull.glb"}}));
}

} // namespace
} // namespace leafwrap::test
