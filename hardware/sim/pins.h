// A simulated design, seen from the far end of its serial cable.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "Vboard.h"
#include "verilated.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

class Pins {
public:
    // Registers and memories start with seeded noise, so a design cannot lean on zeros by luck.
    explicit Pins(int clocks_per_bit) : clocks_per_bit_(clocks_per_bit) {
        context_.randReset(2);
        context_.randSeed(1);
        context_.traceEverOn(VM_TRACE);
        design_ = std::make_unique<Vboard>(&context_);
    }

    ~Pins() { design_->final(); }

#if VM_TRACE
    bool record(const char* path, uint64_t half_period_ps) {
        half_period_ps_ = half_period_ps;
        design_->trace(&waveform_, 99);
        waveform_.spTrace()->set_time_resolution("1ps");
        waveform_.open(path);
        return waveform_.isOpen();
    }
#endif

    void reset() {
        design_->rx = 1;
        design_->rst = 1;
        for (int cycle = 0; cycle < 16; cycle++) tick();
        design_->rst = 0;
        phase_ = -1;
    }

    void drive(bool level) { design_->rx = level; }

    // Runs one clock cycle. Returns the byte whose stop bit ends with it, if there is one.
    std::optional<uint8_t> tick() {
        edge(0);
        edge(1);
        if (phase_ < 0 && design_->tx) return std::nullopt;
        phase_++;
        if (phase_ % clocks_per_bit_ == clocks_per_bit_ / 2) {
            bits_ = bits_ >> 1 | design_->tx << 9;
            if (phase_ == clocks_per_bit_ / 2 && design_->tx) phase_ = -1;  // a glitch
        }
        if (phase_ < 10 * clocks_per_bit_ - 1) return std::nullopt;
        phase_ = -1;
        return static_cast<uint8_t>(bits_ >> 1);
    }

    // Whether the design has called $finish.
    bool has_finished() const { return context_.gotFinish(); }

    // The level of a byte's start bit (0), data bits (1 to 8) or stop bit (9).
    static bool level_of(uint8_t byte, int bit) { return (0x200 | byte << 1) >> bit & 1; }

private:
    void edge(bool level) {
        design_->clk = level;
        design_->eval();
#if VM_TRACE
        if (waveform_.isOpen()) waveform_.dump(half_period_ps_ * edges_++);
#endif
    }

    VerilatedContext context_;
    std::unique_ptr<Vboard> design_;
#if VM_TRACE
    VerilatedVcdC waveform_;
    uint64_t half_period_ps_ = 0;
    uint64_t edges_ = 0;
#endif
    const int clocks_per_bit_;
    int phase_ = -1;  // cycles into the byte being received; -1 between bytes
    unsigned bits_ = 0;
};
