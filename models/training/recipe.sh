#!/bin/bash
# Makes the shipped model from the public data and an ImageNet ResNet-18.
#
#     models/training/recipe.sh DATA WORK [STEP...]
#
# The steps are fonts, scenes, first, second, third and flowers; by default all are run.
# The model is WORK/model. Debian's apt-get fetches the fonts.
# Training that was stopped resumes when it is run again.
set -euo pipefail
HERE=$(dirname "$(realpath "$0")")
DATA=$(realpath "$1")
PHOTOS=$DATA/photos/train
CLUTTER=(--clutter "$PHOTOS/clutter")
for number in 441 442 443 452 453; do # keyboards, dice and a marker
    CLUTTER+=(--clutter "$PHOTOS/home-sets/images/home-sets-$number.jpg")
done
mkdir -p "$2" && cd "$2" && shift 2

fonts() {
    mkdir -p debs fonts other-fonts
    (cd debs && apt-get download fonts-{aoyagi-kouzan-t,arphic-{bkai00mp,gkai00mp,ukai},cns11643-kai} \
        fonts-{cwtex-{kai,yen,fs,ming,heib},kouzan-mouhitsu,lxgw-wenkai,oradano-mincho-gsrr} \
        fonts-{wqy-microhei,symbola,noto-core})
    for deb in debs/*.deb; do dpkg -x "$deb" debs; done
    local from=debs/usr/share/fonts/truetype
    cp $from/{aoyagi-kouzan-t/*,arphic-*/*,arphic/ukai.ttc,cns11643/TW-Kai-98_1.ttf,cwtex/cw{kai,yen}.ttf} \
        $from/{kouzan-mouhitsu/kouzan*,lxgw-wenkai/LXGWWenKai-Bold.ttf,oradano-mincho/*.ttf,wqy/*.ttc} \
        $from/{ancient-scripts/Symbola_hint.ttf,noto/NotoSansEgyptianHieroglyphs-Regular.ttf} \
        "$HERE"/../../imaging/typefaces/*.?tf fonts
    cp $from/cwtex/cw{fs,ming,heib}.ttf other-fonts # kept for measuring
    rm -r debs
}

render() { # game, seed, count
    tilesight render "scenes-$1-$2" --game "$1" --seed "$2" --count "$3" --size 960 --fonts fonts \
        --art "$DATA/art" --art "$PHOTOS/catalogue-crops" --art "$PHOTOS/shop-crops" \
        --art "$PHOTOS/home-crops" --art "$PHOTOS/bone-crops" \
        --backgrounds "$DATA/backgrounds" "${CLUTTER[@]}"
}

scenes() {
    render mahjong 1 3400 &
    render xiangqi 2 2600
    render flowers 4 800
    wait $!
}

learn() {
    tilesight train "$@" scenes-{mahjong,xiangqi}-* "$PHOTOS"/{home-sets,japan-*,xiangqi-*,*-crops} "${CLUTTER[@]}" \
        --partly-boxed "$PHOTOS/hk-games" --partly-boxed "$PHOTOS/taiwan-games" \
        --class-map "$HERE/data/flower-numbers.yaml" --scenes 0 --hold-out 0
}

first() { learn --from-scratch --minutes 30 --out first; }

# From here on, the model so far also labels the faces that nobody boxed, and shows where it finds false ones.
further() { learn --unlabelled "$PHOTOS/club-unlabelled" "$@"; }

second() { further --model first --minutes 75 --learning-rate 0.0015,0.001 --out second; }

third() {
    further --model second --minutes 0,55 --learning-rate 0.0006 --out model scenes-flowers-*
    sed -i 's/"temperature": [0-9.]*/"temperature": 0.7/' model/manifest.json # training leaves it too unsure
}

flowers() { python -m tilesight.models.training.flower_numbers model scenes-{flowers,mahjong}-*; }

for step in ${*:-fonts scenes first second third flowers}; do "$step"; done
