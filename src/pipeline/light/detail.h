/* Chooses where baked shapes are cut: wherever the light is furthest from what the corners make of
 * it, over the most area, until an allowance of cuts is spent. */
#pragma once

#include "pipeline/graphics/refine.h"
#include "pipeline/light/sampler.h"

/* A shape that receives light. */
typedef struct Receiver {
    Refiner refiner;
    double detail; /* about the shortest edge to make, in metres; 0 makes none */
    double radius; /* of its samples */
} Receiver;

Triple detail_light(Sampler *sampler, const Receiver *receiver, const Corner *corner);

/* It leaves the cuts to be closed. */
void detail_cut(Sampler *sampler, const Receiver *receivers, guint count);
