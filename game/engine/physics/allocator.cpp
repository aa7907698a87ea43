// Bullet allocates a few small blocks for every body that enters a world. They come from a stock
// that is laid in beforehand and refilled as bodies leave, so spawning in play calls no malloc.
#include <malloc.h>

#include <mutex>

#include "game/engine/physics/bullet.hpp"

namespace {

// Holds a broadphase proxy or a tree node, with the padding that Bullet adds to align it.
constexpr size_t BLOCK_BYTES = 136;
constexpr int BLOCKS_PER_BODY = 3;
// The solver's small arrays draw on the same stock.
constexpr int SPARE_BLOCKS = 128;

struct Block {
    Block *next;
};

std::mutex stock_lock;
Block *stock;
int stock_count;

void *take(size_t size) {
    if (size > BLOCK_BYTES)
        return malloc(size);
    std::lock_guard<std::mutex> held(stock_lock);
    Block *block = stock;
    if (!block)
        return malloc(BLOCK_BYTES);
    stock = block->next;
    stock_count--;
    return block;
}

void add_to_stock(void *memory) {
    stock = new (memory) Block{stock};
    stock_count++;
}

void give_back(void *memory) {
    if (malloc_usable_size(memory) != BLOCK_BYTES) {
        free(memory);
        return;
    }
    std::lock_guard<std::mutex> held(stock_lock);
    add_to_stock(memory);
}

[[maybe_unused]] const bool INSTALLED = (btAlignedAllocSetCustom(take, give_back), true);

} // namespace

void reserve_bullet_blocks(int bodies) {
    std::lock_guard<std::mutex> held(stock_lock);
    while (stock_count < BLOCKS_PER_BODY * bodies + SPARE_BLOCKS)
        if (void *memory = malloc(BLOCK_BYTES))
            add_to_stock(memory);
        else
            return;
}
