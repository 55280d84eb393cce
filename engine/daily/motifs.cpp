#include "engine/daily/motifs.hpp"

namespace scree::daily {

std::vector<Motif> motifs() {
  const Drawing flat = "############";
  const Drawing vault = "############/######/####/###";
  const Drawing beams = "############/####/###";
  const Drawing dome = "############/########/#####/###";
  return {
      {.names = {"The ballroom", "Last dance", "Candlelight", "The foyer", "Crystal", "Encore"},
       .description = "The ball is over, and the lights must come down just so.",
       .roofs = {vault, dome},
       .floors = {".........ggg/###........g/####......gg/############",
                  "####/######/########/############", "....ggg/.....g/....ggg...##/############"},
       .centres = {"....|..../*...*...*/*********/...***", ".....|...../*....*....*/***********",
                   "......|....../*..*..*..*..*/*************/.....***",
                   "..|../.***/*****/.***/..*", "...|.../*..*..*/*******"},
       .pairs = {".|./.*/***/.*", "..|../*.*.*/*****", ".|./***/***/.*", "..|../.***/*****"},
       .shelves = {"gg", "ggg/.g"}},
      {.names = {"The mill", "Three measures", "The granary", "Quern", "Short weight", "Chaff"},
       .description = "The spouts are ready, and the miller is particular.",
       .roofs = {"#######v####/####/###", "########v###/###", "######v#####/###", "#########v##"},
       .floors = {"###uuuu##uuu/###uuuu##uuu/############",
                  "###uuu#uuuu#/###uuu#uuuu#/############",
                  "####uuuu##uu/####uuuu##uu/############"},
       .centres = {"...|.../*******", "..|../.***/*****", "....|..../*********/...***"},
       .pairs = {"..|../*****", "|.../****/*", ".|./***/.*", "...|/*..*/****", "|..../**/*****"},
       .shelves = {".g./ggg", "g../gg/ggg", "g./gg"}},
      {.names = {"The crossing", "Toll bridge", "Keystone", "The gorge", "Viaduct", "Far bank"},
       .description = "The builders have gone home, and left it all on the cranes.",
       .roofs = {flat, beams},
       .floors = {"#######/######/#####~~~~~~~/#####~~~~~~~/######~~~~~~/############",
                  "#####......#/####.......#/####~~~~~~~#/####~~~~~~##/############",
                  "####...##/###....##/###~~~~##~~~/###~~~####~~/############"},
       .centres = {".|.....|./*********/**.....**", "....|..../*********", "...|.../*******/*.....*",
                   ".....|...../***********/**.......**"},
       .pairs = {"..|../*****/*...*", "..|.../******", ".|./***/.*/.*", "|..../*****/**"},
       .shelves = {"##"}},
      {.names = {"The nursery", "Still air", "Orrery", "Paper birds", "Lullaby", "Wind chimes"},
       .description = "One thing hangs from another, and each has a place to rest.",
       .roofs = {flat, vault},
       .floors = {"...........#/...##.....##/..####...###/############",
                  "###....##/####..####/############"},
       .centres = {".....|...../***********", "....|..../*********", "......|....../*************"},
       .pairs = {"..|../*****", ".|./***/*.*/***", "..|../*.*.*/*****/..*", ".|./***/.*",
                 ".|./***/*/***"},
       .shelves = {"##", "###"},
       .skew = 3},
      {.names = {"The assay", "Ballast", "Fair measure", "The hoist", "Tare", "Dry goods"},
       .description = "The pans are loaded, and all of it is spoken for.",
       .roofs = {"#########v##/####/###", "######v#####/#####/###"},
       .floors = {"###uuuu##/###uuuu##/############", "##uuuu##uuuu/##uuuu##uuuu/############",
                  "####uuu##uuu/####uuu##uuu/############"},
       .centres = {"...|.../..o*o/.oo*oo/*******", "....|..../...o*o/..oo*oo/*********",
                   "|.....|/*ooooo*/**ooo**/.**o**/..***", "...|.../*******/*ooooo*/**ooo**/.*****"},
       .pairs = {"|..../*oo/*ooo/****", "..|../.o*o/*****", "|.../*oo/*oo*/****", ".|./***/***"},
       .shelves = {".g./ggg", "g./gg"}},
      {.names = {"The chandlery", "Anchorage", "By a hook", "The dock", "Grapnel", "Slack tide"},
       .description = "A place for everything, though not the first that it finds.",
       .roofs = {beams, flat},
       .floors = {"#####/###~~~~~~~~~/###~~~~##~~~/############",
                  "###/###~~~~~~~~#/####~~~~~~##/############"},
       .centres = {"...|.../..***/...*/*..*..*/*******", "...|.../*******/*..*..*/...*",
                   "....|..../**..*..**/.*******"},
       .pairs = {"|.../****/*..*/*", "..|/..*/*.*/***", "..|../*****/..*/..*", ".|.../*****/**..*"},
       .shelves = {"###", "##"},
       .skew = 2},
  };
}

}  // namespace scree::daily
