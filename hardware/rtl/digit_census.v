// Counts a set of digits and finds its lowest. It takes a set each cycle and answers two later.
module digit_census (
    input  wire         clk,
    input  wire         valid,
    input  wire [225:0] digits,
    output reg  [7:0]   count,
    output reg  [7:0]   lowest
);
    localparam [31:0] NIBBLES = 32'h11111111;

    function [5:0] count_of(input [31:0] bits);
        reg [31:0] a, b, c, d, n;
        begin
            // Each nibble counts itself in plain logic, which keeps carry chains short.
            a = bits & NIBBLES;
            b = bits >> 1 & NIBBLES;
            c = bits >> 2 & NIBBLES;
            d = bits >> 3 & NIBBLES;
            n = (a ^ b ^ c ^ d) | (a & b ^ c & d ^ (a ^ b) & (c ^ d)) << 1 | (a & b & c & d) << 2;
            count_of = {2'd0, n[3:0]} + {2'd0, n[7:4]} + {2'd0, n[11:8]} + {2'd0, n[15:12]}
                + {2'd0, n[19:16]} + {2'd0, n[23:20]} + {2'd0, n[27:24]} + {2'd0, n[31:28]};
        end
    endfunction

    function [4:0] lowest_of(input [31:0] bits);
        reg [31:0] alone;
        begin
            alone = bits & -bits;
            lowest_of = {
                |(alone & 32'hFFFF0000), |(alone & 32'hFF00FF00), |(alone & 32'hF0F0F0F0),
                |(alone & 32'hCCCCCCCC), |(alone & 32'hAAAAAAAA)
            };
        end
    endfunction

    wire [255:0] words = {30'd0, digits};
    reg  [63:0]  counts, lowests;  // a byte for each word
    reg  [7:0]   occupied;
    integer      i;

    always @(posedge clk) begin
        if (valid)
            for (i = 0; i < 8; i = i + 1) begin
                counts[8*i+:8]  <= {2'd0, count_of(words[32*i+:32])};
                lowests[8*i+:8] <= {i[2:0], lowest_of(words[32*i+:32])};
                occupied[i]     <= words[32*i+:32] != 0;
            end
        count <= counts[7:0] + counts[15:8] + counts[23:16] + counts[31:24]
            + counts[39:32] + counts[47:40] + counts[55:48] + counts[63:56];
        for (i = 7; i >= 0; i = i - 1) if (occupied[i]) lowest <= lowests[8*i+:8];
    end
endmodule
