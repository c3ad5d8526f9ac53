#!/bin/bash
# Makes the shipped model from the public data and the weights of release 0.2.0.
#
#     models/training/recipe.sh DATA WORK [STEP...]
#
# The steps are fonts, scenes, released, train and flowers; by default all are run. The model is WORK/model.
# In place of released, afresh makes the starting model from the data and an ImageNet ResNet-18, in $MINUTES.
# Debian's apt-get fetches the fonts. Training that was stopped resumes when it is run again.
set -euo pipefail
HERE=$(dirname "$(realpath "$0")")
DATA=$(realpath "$1")
PHOTOS=$DATA/photos/train
RELEASE=3935e56 # 0.2.0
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
        --backgrounds "$DATA/backgrounds" --clutter "$PHOTOS/clutter"
}

scenes() {
    render mahjong 1 1900 &
    render mahjong 3 900
    render xiangqi 2 1100
    wait $!
}

learn() {
    local clutter=(--clutter "$PHOTOS/clutter")
    for number in 441 442 443 452 453; do # keyboards, dice and a marker
        clutter+=(--clutter "$PHOTOS/home-sets/images/home-sets-$number.jpg")
    done
    tilesight train scenes-* "$PHOTOS"/{home-sets,japan-*,xiangqi-*,*-crops} "${clutter[@]}" \
        --partly-boxed "$PHOTOS/hk-games" --partly-boxed "$PHOTOS/taiwan-games" \
        --class-map "$HERE/data/flower-numbers.yaml" --scenes 0 --hold-out 0 "$@"
}

released() { mkdir start && git -C "$HERE/../.." archive "$RELEASE:models/weights" | tar -x -C start; }
afresh() { learn --from-scratch --minutes "${MINUTES:-300}" --out start; }

# The starting model also labels the faces that nobody boxed.
train() {
    learn --model start --unlabelled "$PHOTOS/club-unlabelled" \
        --minutes 55 --learning-rate 0.0008,0.0006 --out model
    sed -i 's/"temperature": [0-9.]*/"temperature": 0.7/' model/manifest.json # training leaves it too unsure
}

flowers() {
    render flowers 4 800
    python -m tilesight.models.training.flower_numbers model scenes-{flowers,mahjong}-*
}

for step in ${*:-fonts scenes released train flowers}; do "$step"; done
